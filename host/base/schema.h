/* Describes a struct as a table of fields, from which it is made, freed, written and read. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stddef.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

typedef enum {
    FIELD_TEXT,          /* char *, "" when absent */
    FIELD_OPTIONAL_TEXT, /* char *, NULL when absent */
    FIELD_INTEGER,       /* gint64, never negative */
    FIELD_REAL,          /* double */
    FIELD_FLAG,          /* bool */
    FIELD_ENUM,          /* an enum, written as its name */
    FIELD_INTEGERS,      /* GArray of gint64 */
    FIELD_TEXTS,         /* GPtrArray of char * */
    FIELD_RECORD,        /* a nested struct */
    FIELD_RECORDS,       /* GPtrArray of pointers to structs */
} FieldKind;

typedef struct Schema Schema;

typedef struct {
    const char *key;
    FieldKind kind;
    size_t offset;
    bool required;  /* any other field is left out while it has its default */
    bool anonymous; /* text that is written without the user's and the machine's names */
    int fallback;   /* a number's default */
    const char *const *names;
    const Schema *schema;
} Field;

/* The start of a row whose key is the member's name. */
#define FIELD(Type, member, how)                                                                   \
    .key = #member, .kind = FIELD_##how, .offset = offsetof(Type, member)

struct Schema {
    size_t size;
    const Field *fields; /* ends with a NULL key */
    GDestroyNotify free; /* for the elements of FIELD_RECORDS */
};

void *schema_new(const Schema *schema);
void schema_free(const Schema *schema, void *record);
json_t *schema_write(const Schema *schema, const void *record);
/* Fills a record that schema_new() made. Unknown keys are passed over. */
bool schema_read(const Schema *schema, const json_t *json, void *record, GError **error);

/* Appends it on one line, without spaces. */
void append_json(GString *text, const json_t *json);
/* The same, with Jansson's own flags. */
void append_json_as(GString *text, const json_t *json, size_t flags);
