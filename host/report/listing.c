#include "report/listing.h"

#include <string.h>

#include "base/text.h"
#include "code/analysis/origin.h"
#include "run/detail.h"

enum { CODE_COLUMNS = 60 };

typedef struct {
    Detail *detail;
    GArray *rows;        /* ListingRow; NULL without a listing */
    GHashTable *sources; /* place -> its text */
    bool *matched;       /* by row: the other variant has its like */
} Side;

static const ListingRow *row_at(const Side *side, guint index)
{
    return &g_array_index(side->rows, ListingRow, index);
}

static Side side_of(const Measurement *variant)
{
    Side side = {.detail = detail_of(variant)};
    if (!side.detail)
        return side;
    side.rows = detail_split_rows(side.detail);
    side.matched = g_new0(bool, side.rows->len + 1);
    side.sources = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (guint i = 0; i < side.rows->len; i++)
        if (*row_at(&side, i)->source)
            g_hash_table_insert(side.sources, g_strdup(row_at(&side, i)->place),
                                g_strdup(row_at(&side, i)->source));
    return side;
}

static void side_clear(Side *side)
{
    g_clear_pointer(&side->detail, detail_free);
    g_clear_pointer(&side->rows, g_array_unref);
    g_clear_pointer(&side->sources, g_hash_table_unref);
    g_free(side->matched);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Side, side_clear)

static const char *source_of(const Side *side, const ListingRow *row)
{
    const char *text = g_hash_table_lookup(side->sources, row->place);
    return text ? text : "";
}

static bool is_label(const ListingRow *row)
{
    return g_str_has_suffix(row->code, ":");
}

/* Registers and order differ between any two kernels, so instructions are alike when they have one
 * opcode, past any guard, and are as deep in loops. */
static char *likeness(const Side *side, const ListingRow *row, bool by_source)
{
    const char *opcode = row->code;
    if (*opcode == '@' || *opcode == '(')
        opcode += strcspn(opcode, " ");
    opcode += strspn(opcode, " ");
    return g_strdup_printf("%d %u %.*s %s", by_source, row->depth, (int)strcspn(opcode, " "),
                           opcode, by_source ? source_of(side, row) : "");
}

static double *count_of(GHashTable *counts, char *key)
{
    double *count = g_hash_table_lookup(counts, key);
    if (count)
        g_free(key);
    else
        g_hash_table_insert(counts, key, count = g_new0(double, 1));
    return count;
}

/* Counts are for a trip, so that unrolling alone marks nothing. Instructions from equal source text
 * are paired first, which leaves the marks on the lines that differ. */
static void match_rows(Side *own, const Side *other)
{
    constexpr double ROUNDING = 1e-6;
    g_autoptr(GHashTable) spare = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (guint i = 0; i < other->rows->len; i++) {
        const ListingRow *row = row_at(other, i);
        *count_of(spare, likeness(other, row, true)) += 1.0 / row->unrolled;
        *count_of(spare, likeness(other, row, false)) += 1.0 / row->unrolled;
    }
    for (int by_source = 1; by_source >= 0; by_source--) {
        for (guint i = 0; i < own->rows->len; i++) {
            const ListingRow *row = row_at(own, i);
            double *narrow = count_of(spare, likeness(own, row, by_source));
            double *wide = count_of(spare, likeness(own, row, false));
            if (own->matched[i] || *narrow < ROUNDING)
                continue;
            own->matched[i] = true;
            *narrow -= 1.0 / row->unrolled;
            *wide -= by_source ? 1.0 / row->unrolled : 0;
        }
    }
}

static void append_row(GString *text, char mark, const ListingRow *row, const char *source)
{
    const size_t start = text->len;
    g_string_append_printf(text, "%c ", mark);
    for (guint i = 0; i < row->depth; i++)
        g_string_append(text, "| ");
    g_string_append_printf(text, "%s%s", is_label(row) ? "" : "  ", row->code);
    if (source)
        g_string_append_printf(text, "%*s  ; %s%s%s",
                               MAX(CODE_COLUMNS - (int)(text->len - start), 0), "", row->place,
                               *source ? "  " : "", source);
    g_string_append_c(text, '\n');
}

/* A loop inside a built-in has only the line of the call. */
static bool has_written_loop(const Side *side, guint first, guint end)
{
    for (guint i = first; i < end; i++)
        if (opens_loop(source_of(side, row_at(side, i))))
            return true;
    return false;
}

static void append_rows(GString *text, const Side *side, char mark, guint first, guint end)
{
    const char *place = "";
    for (guint i = first; i < end; i++) {
        const ListingRow *row = row_at(side, i);
        const bool moved = *row->place && !g_str_equal(row->place, place);
        place = moved ? row->place : place;
        append_row(text, (char)(side->matched[i] || is_label(row) ? ' ' : mark), row,
                   moved ? source_of(side, row) : NULL);
    }
}

/* Readers see only the start, so a built-in's loop that was hoisted goes last. */
static void append_loops(GString *text, const Side *side, char mark)
{
    g_autoptr(GString) others = g_string_new(NULL);
    for (guint first = 0, end = 0; first < side->rows->len; first = ++end) {
        while (end < side->rows->len && row_at(side, end)->depth > 0)
            end++;
        append_rows(has_written_loop(side, first, end) ? text : others, side, mark, first, end);
    }
    g_string_append(text, others->str);
}

char *listing_text(const Cell *cell, Role role, bool only_loops)
{
    g_auto(Side) own = side_of(&cell->variants[role]);
    if (!own.rows)
        return NULL;
    g_auto(Side) other = side_of(&cell->variants[role == ROLE_PLAIN ? ROLE_HAND : ROLE_PLAIN]);
    if (other.rows)
        match_rows(&own, &other);
    const char mark = (char)(!other.rows ? ' ' : role == ROLE_PLAIN ? '-' : '+');
    g_autoptr(GString) text = g_string_new(NULL);
    if (only_loops && own.detail->loops->len > 0)
        append_loops(text, &own, mark);
    else
        append_rows(text, &own, mark, 0, own.rows->len);
    return text_printable(text->str);
}

char *listings_text(const Cell *cell)
{
    g_autoptr(GString) text = g_string_new(NULL);
    guint count = 0;
    for (Role role = 0; role < ROLE_CONTROL; role++) {
        g_autofree char *listing = listing_text(cell, role, false);
        if (!listing || !cell->variants[role].kernel)
            continue;
        g_autofree char *name = text_one_line(cell->variants[role].kernel);
        g_string_append_printf(text, "%skernel %s\n%s", count++ ? "\n" : "", name, listing);
    }
    if (count > 1)
        g_string_append(text,
                        "\n- marks what only plain has in a trip, and + what only hand has.\n");
    return count ? g_string_free(g_steal_pointer(&text), FALSE) : NULL;
}
