/* Two ways to read one table of 4096 records with 16 fields. Both indices leave the same remainder
 * by 15, so a buffer that repeats after 3, 5 or 15 elements holds the same records either way.
 * Each trip takes another record, so that no load is invariant. */
#define RECORD (((uint)get_global_id(0) + i * 32) & 4095)
#define ITEM_MAJOR(field) (RECORD * 16 + (field))
#define FIELD_MAJOR(field) ((field) * 4096 + RECORD)
