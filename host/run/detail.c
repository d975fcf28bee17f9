#include "run/detail.h"

#include <stddef.h>
#include <string.h>
#include <zstd.h>

#include "base/text.h"

enum { PACKING_LEVEL = 5, UNPACKED_LIMIT = 256 << 20, ROW_FIELDS = 5 };

static void free_line(void *record)
{
    schema_free(&loop_line_schema, record);
}

static void free_loop(void *record)
{
    schema_free(&counted_loop_schema, record);
}

static const Field counts_fields[] = {
    {FIELD(Counts, instructions, REAL)}, {FIELD(Counts, loads, REAL)},
    {FIELD(Counts, stores, REAL)},       {FIELD(Counts, divisions, REAL)},
    {FIELD(Counts, calls, REAL)},        {},
};
static const Schema counts_schema = {sizeof(Counts), counts_fields, NULL};

static const Field quote_fields[] = {
    {FIELD(Quote, file, TEXT)}, {FIELD(Quote, line, INTEGER)}, {FIELD(Quote, text, TEXT)}, {}};
static const Schema quote_schema = {sizeof(Quote), quote_fields, NULL};

static const Field line_fields[] = {
    {FIELD(LoopLine, at, RECORD), .schema = &quote_schema},
    {FIELD(LoopLine, trip, RECORD), .schema = &counts_schema},
    {FIELD(LoopLine, always_stores, FLAG)},
    {FIELD(LoopLine, columns, INTEGERS)},
    {},
};
const Schema loop_line_schema = {sizeof(LoopLine), line_fields, free_line};

static const Field loop_fields[] = {
    {FIELD(CountedLoop, at, RECORD), .schema = &quote_schema},
    {FIELD(CountedLoop, depth, INTEGER), .fallback = 1},
    {FIELD(CountedLoop, unrolled, INTEGER), .fallback = 1},
    {FIELD(CountedLoop, trip, RECORD), .schema = &counts_schema},
    {FIELD(CountedLoop, written, FLAG)},
    {FIELD(CountedLoop, lines, RECORDS), .schema = &loop_line_schema},
    {},
};
const Schema counted_loop_schema = {sizeof(CountedLoop), loop_fields, free_loop};

static const Field detail_fields[] = {
    {FIELD(Detail, loops, RECORDS), .schema = &counted_loop_schema},
    {FIELD(Detail, rows, TEXT)},
    {},
};
const Schema detail_schema = {sizeof(Detail), detail_fields, NULL};

void detail_store(const Detail *detail, Measurement *variant)
{
    g_autoptr(json_t) json = schema_write(&detail_schema, detail);
    g_autoptr(GString) text = g_string_new(NULL);
    append_json(text, json);
    const size_t room = ZSTD_compressBound(text->len);
    g_autofree guchar *packed = g_malloc(room);
    const size_t size = ZSTD_compress(packed, room, text->str, text->len, PACKING_LEVEL);
    text_take(&variant->detail, ZSTD_isError(size) ? NULL : g_base64_encode(packed, size));
}

static json_t *unpack(const char *encoded)
{
    size_t size = 0;
    g_autofree guchar *packed = g_base64_decode(encoded, &size);
    const unsigned long long length = ZSTD_getFrameContentSize(packed, size);
    if (length > UNPACKED_LIMIT)
        return NULL;
    g_autofree char *text = g_malloc(length + 1);
    return ZSTD_decompress(text, length, packed, size) == length ? json_loadb(text, length, 0, NULL)
                                                                 : NULL;
}

/* Format 1 kept the counted instructions alone, as text. */
static char *rows_of_text(const char *listing)
{
    GString *rows = g_string_new(NULL);
    g_auto(GStrv) lines = text_words(listing, "\n");
    for (char **line = lines; *line; line++)
        detail_append_row(rows, &(ListingRow){0, 1, g_strstrip(*line), "", ""});
    return g_string_free(rows, FALSE);
}

Detail *detail_of(const Measurement *variant)
{
    g_autoptr(Detail) detail = schema_new(&detail_schema);
    g_autoptr(json_t) json = variant->detail ? unpack(variant->detail) : NULL;
    if (variant->listing)
        text_take(&detail->rows, rows_of_text(variant->listing));
    else if (!schema_read(&detail_schema, json, detail, NULL))
        return NULL;
    return g_steal_pointer(&detail);
}

void detail_free(Detail *detail)
{
    schema_free(&detail_schema, detail);
}

void detail_append_row(GString *rows, const ListingRow *row)
{
    g_string_append_printf(rows, "%u\t%u\t%s\t%s\t%s\n", row->depth, row->unrolled, row->code,
                           row->place, row->source);
}

static guint small_number(const char *digits)
{
    const guint64 number = g_ascii_strtoull(digits, NULL, 10);
    return (guint)MIN(number, G_MAXUINT8);
}

GArray *detail_split_rows(Detail *detail)
{
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(ListingRow));
    for (char *at = detail->rows; *at;) {
        const char *fields[ROW_FIELDS] = {"", "", "", "", ""};
        for (int i = 0, ended = 0; i < ROW_FIELDS && !ended; i++) {
            fields[i] = at;
            at += strcspn(at, i + 1 < ROW_FIELDS ? "\t\n" : "\n");
            ended = *at != '\t';
            if (*at)
                *at++ = '\0';
        }
        const ListingRow row = {small_number(fields[0]), MAX(small_number(fields[1]), 1), fields[2],
                                fields[3], fields[4]};
        g_array_append_val(rows, row);
    }
    return rows;
}
