/* The script that this copy of the driver plays: the file beside the library, with ".script" added
 * to its name. README.md describes its lines. */
#pragma once

#include <CL/cl.h>
#include <glib.h>

typedef struct {
    char *verb;
    GHashTable *values; /* key -> text */
    guint met;          /* how often its conditions have held */
} Line;

/* What a line's conditions are tested against. Text that does not apply is NULL. */
typedef struct {
    const char *stage, *device, *source, *options, *kernel;
    size_t items, trips, buffers;
} Moment;

/* Line *, in the script's order. */
const GPtrArray *script_lines(void);

const char *line_text(const Line *line, const char *key, const char *fallback);
double line_number(const Line *line, const char *key, double fallback);

/* The values of all the lines with this verb that apply now; later lines win. Each call counts as
 * one occasion for `after` and `times`. */
Line *script_settings(const char *verb, const Moment *moment);
void line_free(Line *line);

/* Plays this stage's faults. Returns the scripted status, if it returns at all. */
cl_int script_play(const Moment *moment);

/* When a `mark` line last left this mark, in any process; 0 for never. */
gint64 script_marked_at(const char *name);

gint64 now_nanoseconds(void);
void wait_until(gint64 nanoseconds);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Line, line_free)
