/* Columns and rows of plain text. Each format escapes them in its own way. */
#pragma once

#include <jansson.h>

#include "format/terminal.h"

typedef enum {
    COLUMN_TEXT,
    COLUMN_FIGURE, /* text for people, such as "9.6x", aligned to the right */
    COLUMN_NUMBER, /* only grid_add_number() or "": a number in JSON, or null */
} ColumnKind;

typedef struct {
    char *title;
    ColumnKind kind;
} Column;

typedef struct {
    const char *text;
    Tone tone;
} GridField;

typedef struct {
    GArray *columns; /* Column */
    GArray *fields;  /* GridField, row after row */
    GStringChunk *texts;
    bool hides_empty;  /* a page leaves out the columns that have no text below their title */
    bool unsplit;      /* a terminal wraps fields rather than move columns to another table */
    bool has_headings; /* a row with only a first field runs across a terminal's columns */
} Grid;

Grid *grid_new(void);
void grid_free(Grid *grid);

/* All columns come before the first field. */
void grid_add_column(Grid *grid, const char *title, ColumnKind kind);
/* A column for each word of `titles`. */
void grid_add_columns(Grid *grid, const char *titles, ColumnKind kind);

/* These fill the rows from left to right, and copy the text. NULL, like NAN, is an empty field. */
void grid_add(Grid *grid, const char *text, Tone tone);
void grid_add_printf(Grid *grid, Tone tone, const char *format, ...) G_GNUC_PRINTF(3, 4);
void grid_add_number(Grid *grid, double value);
void grid_add_count(Grid *grid, gint64 count); /* a negative one is unknown */
void grid_add_texts(Grid *grid, const char *const *texts, size_t count);

guint grid_rows(const Grid *grid);
const Column *grid_column(const Grid *grid, guint column);
const GridField *grid_field(const Grid *grid, guint row, guint column);

/* Wraps long fields, and repeats the first column when the others need several tables. */
void grid_to_terminal(const Grid *grid, GString *out, bool colour);
void grid_to_csv(const Grid *grid, GString *out);
void grid_to_markdown(const Grid *grid, GString *out);
/* A <table>; see page.h for the page around it. */
void grid_to_html(const Grid *grid, GString *out);
/* An array with an object for each row, keyed by the titles. */
json_t *grid_to_json(const Grid *grid);
json_t *json_of_texts(const GPtrArray *texts);

/* Appends any JSON value, indented, and a line end. Takes the reference. */
void append_json_indented(GString *out, json_t *json);
/* The same on one line of its own, as the next item of a list whose '[' is in `out` already. */
void append_json_item(GString *out, json_t *json);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Grid, grid_free)
