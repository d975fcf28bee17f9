#include "capture/probes.h"

#include "base/error.h"
#include "base/lexer.h"
#include "base/text.h"
#include "capture/arguments.h"
#include "os/private_files.h"
#include "os/system.h"
#include "probe/catalogue.h"

struct ProbeWriter {
    const Recording *recording;
    Contents *contents;
    GHashTable *programs; /* by the place of their files in the ledger */
    GHashTable *sources;  /* see program_write() */
    GHashTable *names;    /* of the folders below sources/ */
    GHashTable *used;     /* the paths of the sources that a probe names */
    SourceCache *cache;
    guint prepared; /* launches */
};

ProbeWriter *probe_writer_new(const Recording *recording)
{
    ProbeWriter *writer = g_new(ProbeWriter, 1);
    *writer = (ProbeWriter){
        recording,
        contents_new(recording),
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)captured_program_free),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        source_cache_new(source_read_from_disk, NULL),
        0};
    source_cache_skip_data(writer->cache);
    return writer;
}

void probe_writer_free(ProbeWriter *writer)
{
    contents_free(writer->contents);
    g_hash_table_unref(writer->programs);
    g_hash_table_unref(writer->sources);
    g_hash_table_unref(writer->names);
    g_hash_table_unref(writer->used);
    source_cache_unref(writer->cache);
    g_free(writer);
}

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
    g_autoptr(GString) about = g_string_new(NULL);
    g_string_printf(about, "The application's kernel %s.", kernel);
    if (launch && entry->shape->pooled)
        g_string_append(about, " This launch stands for those of several sizes.");
    if (launch && !launch->stored[AFTER])
        g_string_append(about, " It did not finish, so its result is not known.");
    else if (launch && launch->contested)
        g_string_append(about, " Other commands could run beside it, so its result is not known.");
    append_text(header, "about", about->str);
    if (is_identifier(kernel))
        append_text(header, "plain", kernel);
    if (entry->shape)
        g_string_append_printf(header, "launches: %" G_GUINT64_FORMAT "\nshare: %.4g\n",
                               entry->launches, 100 * entry->share);
    return header;
}

static CapturedProgram *program_of(ProbeWriter *writer, const KernelRecord *kernel, GError **error)
{
    const Span files = kernel->program.files;
    CapturedProgram *program = g_hash_table_lookup(writer->programs, GUINT_TO_POINTER(files.at));
    if (program)
        return program;
    g_autofree char *name =
        entries_file_name(ledger_text(writer->recording->ledger, kernel->name), "", writer->names);
    program = program_write(writer->recording, files, name, writer->sources, error);
    if (program)
        g_hash_table_insert(writer->programs, GUINT_TO_POINTER(files.at), program);
    return program;
}

void probes_prepare(ProbeWriter *writer)
{
    const Ledger *ledger = writer->recording->ledger;
    const guint known = g_hash_table_size(writer->programs);
    while (writer->prepared < MIN(ledger->launch_count, LEDGER_LAUNCHES) &&
           g_hash_table_size(writer->programs) == known) {
        const LaunchRecord *launch = &ledger->launches[writer->prepared];
        if (!launch->valid && writer->prepared + 1 == ledger->launch_count)
            return; /* it is still being filled in */
        writer->prepared++;
        const KernelRecord *kernel = entries_kernel_of(ledger, launch);
        CapturedProgram *program =
            launch->valid && !launch->gap ? program_of(writer, kernel, NULL) : NULL;
        if (program)
            arguments_declaration(ledger, launch, program);
    }
}

static char *replay_text(ProbeWriter *writer, CaptureEntry *entry, GError **error)
{
    const Ledger *ledger = writer->recording->ledger;
    const LaunchRecord *launch = entry->launch;
    CapturedProgram *program = program_of(writer, entry->kernel, error);
    if (!program)
        return NULL;
    if (!is_identifier(ledger_text(ledger, entry->kernel->name))) {
        fail(error, ERROR_UNSUPPORTED, "its name is not one that a probe's header can hold");
        return NULL;
    }
    entry->lost_header = program->lost_header;
    g_autofree char *options = text_one_line(program->options);
    if (strstr(options, "*/") || !g_str_equal(options, program->options)) {
        fail(error, ERROR_UNSUPPORTED, "its build options hold text that a probe's header cannot");
        return NULL;
    }
    g_autoptr(GString) header = begin_header(ledger, entry);
    g_autofree char *origin =
        launch_origin(ledger_text(ledger, launch->device), ledger_text(ledger, launch->driver));
    append_text(header, "captured", origin);
    append_text(header, "source", program->path);
    if (*options)
        g_string_append_printf(header, "options: %s\n", options);
    if (program->units > 1)
        g_string_append_printf(header, "plain-build: linked %u\n", program->units);
    append_sizes(header, "global", &launch->range, launch->range.global);
    append_sizes(header, "local", &launch->range, launch->range.local);
    append_sizes(header, "offset", &launch->range, launch->range.offset);
    return arguments_write(header, ledger, launch, program, writer->contents, error)
               ? g_strconcat(header->str, "!*/\n", NULL)
               : NULL;
}

/* One probe past a limit of the format would keep the whole folder from running. */
static bool check_loads(ProbeWriter *writer, const char *name, const char *path, const char *text,
                        GError **error)
{
    g_autoptr(GPtrArray) probes = g_ptr_array_new_with_free_func((GDestroyNotify)probe_free);
    g_autoptr(ProbeFile) file = probe_file_new(name, path, text, writer->cache, error);
    return file && probe_file_expand(file, (const char *const[]){"", NULL}, probes, error);
}

static void write_probe(ProbeWriter *writer, CaptureEntry *entry)
{
    g_autofree char *path = g_strconcat(writer->recording->folder, "/", entry->name, ".cl", NULL);
    g_autoptr(GError) problem = NULL;
    g_autofree char *text = entry->missing ? NULL : replay_text(writer, entry, &problem);
    if (text && check_loads(writer, entry->name, path, text, &problem) &&
        private_file_write(path, text, strlen(text), &problem)) {
        g_hash_table_add(writer->used, g_strdup(program_of(writer, entry->kernel, NULL)->path));
        return;
    }
    if (problem)
        entry->missing = g_strdup(problem->message);
    g_autoptr(GString) header = begin_header(writer->recording->ledger, entry);
    g_autofree char *reason = g_strconcat("not captured: ", entry->missing, NULL);
    append_text(header, "skip", reason);
    g_string_append(header, "!*/\n");
    private_file_write(path, header->str, header->len, NULL); /* the summary names it too */
}

/* A source that no probe names would itself be taken for a probe. */
static void remove_unused_sources(const ProbeWriter *writer)
{
    GHashTableIter each;
    void *path = NULL;
    for (g_hash_table_iter_init(&each, writer->sources);
         g_hash_table_iter_next(&each, NULL, &path);) {
        g_auto(GStrv) parts = g_strsplit(path, "/", 3);
        g_autofree char *own =
            g_build_filename(writer->recording->folder, parts[0], parts[1], NULL);
        if (!g_hash_table_contains(writer->used, path))
            os_remove_tree(own);
    }
}

guint64 probes_write(ProbeWriter *writer, GPtrArray *entries)
{
    for (guint i = 0; i < entries->len; i++) {
        CaptureEntry *entry = entries->pdata[i];
        if (i < PROBES_LIMIT)
            write_probe(writer, entry);
        else if (!entry->missing)
            entry->missing = g_strdup_printf("a run has at most %d probes", PROBES_LIMIT);
    }
    remove_unused_sources(writer);
    return contents_size(writer->contents);
}
