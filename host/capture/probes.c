#include "capture/probes.h"

#include "base/error.h"
#include "base/lexer.h"
#include "base/text.h"
#include "capture/arguments.h"
#include "os/private_files.h"
#include "os/system.h"
#include "probe/catalogue.h"

typedef struct {
    const Session *session;
    Contents *contents;
    GHashTable *programs; /* by the place of their files in the ledger */
    GHashTable *sources;  /* see program_write() */
    GHashTable *used;     /* the paths of the sources that a probe names */
    SourceCache *cache;
} Folder;

/* Text from the application or its driver can neither end the line nor the header. */
static void append_text(GString *header, const char *key, const char *text)
{
    g_autofree char *line = text_one_line(text);
    g_autoptr(GString) value = g_string_new(g_strdelimit(line, "$", '_'));
    g_string_replace(value, "*/", "* /", 0);
    g_string_append_printf(header, "%s: %s\n", key, value->str);
}

static void append_sizes(GString *header, const char *key, const RangeRecord *range,
                         const uint64_t sizes[3])
{
    g_autofree char *words = entries_sizes(range, sizes, " ");
    if (sizes[0] || sizes[1] || sizes[2])
        append_text(header, key, words);
}

static GString *begin_header(const Ledger *ledger, const CaptureEntry *entry)
{
    GString *header = g_string_new("/*!\n");
    const char *kernel = ledger_text(ledger, entry->kernel->name);
    const LaunchRecord *launch = entry->missing ? NULL : entry->launch;
    g_autofree char *about =
        !launch
            ? g_strdup_printf("The application's kernel %s.", kernel)
            : g_strdup_printf(
                  "Launch %" G_GUINT64_FORMAT " of the application's kernel %s.%s%s",
                  launch->number, kernel,
                  entry->shape->pooled ? " It stands for launches of several sizes." : "",
                  launch->stored[AFTER] ? "" : " It did not finish, so its result is not known.");
    append_text(header, "about", about);
    if (is_identifier(kernel))
        append_text(header, "plain", kernel);
    if (entry->shape)
        g_string_append_printf(header, "launches: %" G_GUINT64_FORMAT "\nshare: %.4g\n",
                               entry->launches, 100 * entry->share);
    return header;
}

static CapturedProgram *program_of(Folder *folder, const CaptureEntry *entry, GError **error)
{
    const Span files = entry->kernel->program.files;
    CapturedProgram *program = g_hash_table_lookup(folder->programs, GUINT_TO_POINTER(files.at));
    if (!program &&
        (program = program_write(folder->session, files, entry->name, folder->sources, error)))
        g_hash_table_insert(folder->programs, GUINT_TO_POINTER(files.at), program);
    return program;
}

static char *replay_text(Folder *folder, CaptureEntry *entry, GError **error)
{
    const Ledger *ledger = folder->session->ledger;
    const LaunchRecord *launch = entry->launch;
    CapturedProgram *program = program_of(folder, entry, error);
    if (!program)
        return NULL;
    entry->lost_header = program->lost_header;
    g_autofree char *options = text_one_line(program->options);
    if (strstr(options, "*/") || !g_str_equal(options, program->options)) {
        fail(error, ERROR_UNSUPPORTED, "its build options hold text that a probe's header cannot");
        return NULL;
    }
    g_autoptr(GString) header = begin_header(ledger, entry);
    g_autofree char *origin = g_strdup_printf("%s, driver %s", ledger_text(ledger, launch->device),
                                              ledger_text(ledger, launch->driver));
    append_text(header, "captured", origin);
    append_text(header, "source", program->path);
    if (*options)
        g_string_append_printf(header, "options: %s\n", options);
    if (program->units > 1)
        g_string_append_printf(header, "plain-build: linked %u\n", program->units);
    append_sizes(header, "global", &launch->range, launch->range.global);
    append_sizes(header, "local", &launch->range, launch->range.local);
    append_sizes(header, "offset", &launch->range, launch->range.offset);
    return arguments_write(header, ledger, launch, entry->kernel, program, folder->contents, error)
               ? g_strconcat(header->str, "!*/\n", NULL)
               : NULL;
}

/* One probe past a limit of the format would keep the whole folder from running. */
static bool check_loads(Folder *folder, const char *name, const char *path, const char *text,
                        GError **error)
{
    g_autoptr(GPtrArray) probes = g_ptr_array_new_with_free_func((GDestroyNotify)probe_free);
    g_autoptr(ProbeFile) file = probe_file_new(name, path, text, folder->cache, error);
    return file && probe_file_expand(file, (const char *const[]){"", NULL}, probes, error);
}

static void write_probe(Folder *folder, CaptureEntry *entry)
{
    g_autofree char *path = g_strconcat(folder->session->folder, "/", entry->name, ".cl", NULL);
    g_autoptr(GError) problem = NULL;
    g_autofree char *text = entry->missing ? NULL : replay_text(folder, entry, &problem);
    if (text && check_loads(folder, entry->name, path, text, &problem) &&
        private_file_write(path, text, strlen(text), &problem)) {
        g_hash_table_add(folder->used, g_strdup(program_of(folder, entry, NULL)->path));
        return;
    }
    if (problem)
        entry->missing = g_strdup(problem->message);
    g_autoptr(GString) header = begin_header(folder->session->ledger, entry);
    g_autofree char *reason = g_strconcat("not captured: ", entry->missing, NULL);
    append_text(header, "skip", reason);
    g_string_append(header, "!*/\n");
    private_file_write(path, header->str, header->len, NULL); /* the summary names it too */
}

/* A source that no probe names would itself be taken for a probe. */
static void remove_unused_sources(const Folder *folder)
{
    GHashTableIter each;
    void *path = NULL;
    for (g_hash_table_iter_init(&each, folder->sources);
         g_hash_table_iter_next(&each, NULL, &path);) {
        g_auto(GStrv) parts = g_strsplit(path, "/", 3);
        g_autofree char *own = g_build_filename(folder->session->folder, parts[0], parts[1], NULL);
        if (!g_hash_table_contains(folder->used, path))
            os_remove_tree(own);
    }
}

guint64 probes_write(const Session *session, GPtrArray *entries)
{
    g_autoptr(Contents) contents = contents_new(session);
    g_autoptr(GHashTable) programs =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)captured_program_free);
    g_autoptr(GHashTable) sources = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) used = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Folder folder = {session, contents, programs,
                     sources, used,     source_cache_new(source_read_from_disk, NULL)};
    source_cache_skip_data(folder.cache);
    for (guint i = 0; i < entries->len; i++) {
        CaptureEntry *entry = entries->pdata[i];
        if (i < PROBES_LIMIT)
            write_probe(&folder, entry);
        else if (!entry->missing)
            entry->missing = g_strdup_printf("a run has at most %d probes", PROBES_LIMIT);
    }
    remove_unused_sources(&folder);
    source_cache_unref(folder.cache);
    return contents_size(contents);
}
