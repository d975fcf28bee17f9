#define _GNU_SOURCE /* NOLINT: for dladdr */
#include "script.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static GPtrArray *lines;
static const char *library;
static gint64 loaded_at;
static GHashTable *launched; /* the sources whose kernels this process has run */

static Line *line_new(const char *verb)
{
    Line *line = g_new(Line, 1);
    *line = (Line){g_strdup(verb), g_hash_table_new(g_str_hash, g_str_equal), 0};
    return line;
}

void line_free(Line *line)
{
    g_free(line->verb);
    g_hash_table_unref(line->values);
    g_free(line);
}

/* A misspelt word would make a test pass without its fault, so it ends the process. */
static const char *known(const char *word, const char *vocabulary)
{
    g_auto(GStrv) words = g_strsplit(vocabulary, " ", -1);
    if (!g_strv_contains((const char *const *)words, word))
        g_error("the script has the unknown word '%s'", word);
    return g_intern_string(word);
}

static Line *parse_line(char *const *words)
{
    Line *line =
        line_new(known(words[0], "platform device binary cost clock output journal crash hang "
                                 "quit error print delay mark"));
    for (words++; *words; words++) {
        g_auto(GStrv) pair = g_strsplit(*words, "=", 2);
        const char *key =
            known(pair[0], "at device source options kernel shape trips_above buffers_below ran "
                           "after times once marked since until "
                           "name vendor version driver type extensions units board bus file "
                           "launch first trip limit factor noise drift burst hump stutter "
                           "fault scale tick duration value code text seconds");
        g_hash_table_insert(line->values, (void *)key, g_strdup(pair[1] ? pair[1] : ""));
    }
    if (g_hash_table_contains(line->values, "at"))
        known(line_text(line, "at", ""), "load platforms devices context build kernel buffer "
                                         "launch wait read release close exit");
    return line;
}

[[gnu::constructor]] static void load(void)
{
    Dl_info self;
    dladdr(&lines, &self);
    library = self.dli_fname;
    loaded_at = now_nanoseconds();
    lines = g_ptr_array_new();
    launched = g_hash_table_new(g_str_hash, g_str_equal);

    g_autofree char *path = g_strconcat(library, ".script", NULL);
    g_autofree char *text = NULL;
    g_auto(GStrv) rows =
        g_strsplit(g_file_get_contents(path, &text, NULL, NULL) ? text : "", "\n", -1);
    for (char **row = rows; *row; row++) {
        g_auto(GStrv) words = NULL;
        g_autoptr(GError) error = NULL;
        if (g_shell_parse_argv(*row, NULL, &words, &error))
            g_ptr_array_add(lines, parse_line(words));
        else if (error->code != G_SHELL_ERROR_EMPTY_STRING)
            g_error("%s", error->message);
    }
    script_play(&(Moment){.stage = "load"});
}

[[gnu::destructor]] static void unload(void)
{
    script_play(&(Moment){.stage = "exit"});
}

const GPtrArray *script_lines(void)
{
    return lines;
}

const char *line_text(const Line *line, const char *key, const char *fallback)
{
    const char *text = g_hash_table_lookup(line->values, key);
    return text ? text : fallback;
}

double line_number(const Line *line, const char *key, double fallback)
{
    const char *text = line_text(line, key, NULL);
    return text ? g_ascii_strtod(text, NULL) : fallback;
}

gint64 script_marked_at(const char *name)
{
    g_autofree char *path = g_strconcat(library, ".", name, NULL);
    g_autofree char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? g_ascii_strtoll(text, NULL, 10) : 0;
}

static void leave_mark(const char *name)
{
    g_autofree char *path = g_strconcat(library, ".", name, NULL);
    g_autofree char *text = g_strdup_printf("%" G_GINT64_FORMAT, now_nanoseconds());
    g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL);
}

static bool holds(const Line *line, const char *key, const char *text)
{
    const char *part = line_text(line, key, NULL);
    return !part || (text && strstr(text, part));
}

static bool names(const Line *line, const char *key, const char *name)
{
    const char *glob = line_text(line, key, NULL);
    return !glob || (name && g_pattern_match_simple(glob, name));
}

static gboolean source_is_meant(void *source, void *, void *line)
{
    return holds(line, "ran", source);
}

/* True for only one of all the processes that load this copy. */
static bool first_ever(const Line *line)
{
    guint index = 0;
    g_ptr_array_find(lines, line, &index);
    g_autofree char *mark = g_strdup_printf("%s.once%u", library, index);
    const int fd = open(mark, O_CREAT | O_EXCL | O_WRONLY, 0600);
    return fd >= 0 && close(fd) == 0;
}

static bool marks_fit(const Line *line)
{
    const char *marked = line_text(line, "marked", NULL);
    const char *since = line_text(line, "since", NULL);
    return (!marked || script_marked_at(marked) > 0) &&
           (!since || script_marked_at(since) > loaded_at);
}

static bool applies(Line *line, const Moment *moment)
{
    const char *shape = moment->items == 0 ? NULL : moment->items == 1 ? "single" : "parallel";
    if (!names(line, "at", moment->stage) || !names(line, "kernel", moment->kernel) ||
        !names(line, "shape", shape) || !holds(line, "device", moment->device) ||
        !holds(line, "source", moment->source) || !holds(line, "options", moment->options) ||
        (double)moment->trips <= line_number(line, "trips_above", -1) ||
        (double)moment->buffers >= line_number(line, "buffers_below", INFINITY) ||
        !marks_fit(line) ||
        (line_text(line, "ran", NULL) && !g_hash_table_find(launched, source_is_meant, line)))
        return false;
    const double occasion = line->met++ - line_number(line, "after", 0);
    return occasion >= 0 && occasion < line_number(line, "times", G_MAXUINT) &&
           (!line_text(line, "once", NULL) || first_ever(line));
}

static void copy_value(void *key, void *value, void *table)
{
    g_hash_table_insert(table, key, value);
}

Line *script_settings(const char *verb, const Moment *moment)
{
    Line *settings = line_new(verb);
    for (guint i = 0; i < lines->len; i++) {
        Line *line = lines->pdata[i];
        if (g_str_equal(line->verb, verb) && applies(line, moment))
            g_hash_table_foreach(line->values, copy_value, settings->values);
    }
    return settings;
}

gint64 now_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (gint64)now.tv_sec * 1000000000 + now.tv_nsec;
}

/* A sleep ends late, so the last stretch is spun. */
void wait_until(gint64 nanoseconds)
{
    enum { SPUN_NANOSECONDS = 3000000 };
    for (gint64 left; (left = nanoseconds - now_nanoseconds()) > 0;)
        if (left > SPUN_NANOSECONDS)
            g_usleep((gulong)(left - SPUN_NANOSECONDS) / 1000);
}

/* One short appending write, so the lines of several processes stay whole and in order. */
static void write_journal(const Line *line, const Moment *moment)
{
    g_autofree char *path = g_strconcat(library, ".journal", NULL);
    const char *variable = g_getenv(line_text(line, "name", ""));
    FILE *file = fopen(path, "a");
    if (!file)
        return;
    fprintf(file, "%s %d %d %zu %s\n", moment->stage, getpid(), getppid(), moment->trips,
            variable ? variable : "-");
    fclose(file);
}

static cl_int act(const Line *line, const Moment *moment)
{
    if (g_str_equal(line->verb, "journal"))
        write_journal(line, moment);
    if (g_str_equal(line->verb, "mark"))
        leave_mark(line_text(line, "name", ""));
    if (g_str_equal(line->verb, "print")) {
        fprintf(stderr, "%s\n", line_text(line, "text", ""));
        puts(line_text(line, "text", ""));
        fflush(stdout);
    }
    if (g_str_equal(line->verb, "delay"))
        wait_until(now_nanoseconds() + (gint64)(line_number(line, "seconds", 0) * 1e9));
    if (g_str_equal(line->verb, "crash")) {
        signal(SIGSEGV, SIG_DFL); /* past a sanitiser's handler */
        raise(SIGSEGV);
    }
    if (g_str_equal(line->verb, "quit"))
        _exit((int)line_number(line, "code", 0));
    while (g_str_equal(line->verb, "hang"))
        pause();
    return g_str_equal(line->verb, "error") ? (cl_int)line_number(line, "code", CL_OUT_OF_RESOURCES)
                                            : CL_SUCCESS;
}

cl_int script_play(const Moment *moment)
{
    if (g_str_equal(moment->stage, "wait") && !g_hash_table_contains(launched, moment->source))
        g_hash_table_add(launched, g_strdup(moment->source));
    cl_int status = CL_SUCCESS;
    for (guint i = 0; i < lines->len && status == CL_SUCCESS; i++) {
        Line *line = lines->pdata[i];
        if (line_text(line, "at", NULL) && applies(line, moment))
            status = act(line, moment);
    }
    return status;
}
