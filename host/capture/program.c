#include "capture/program.h"

#include "base/error.h"
#include "base/text.h"
#include "layer/option_words.h"
#include "os/private_files.h"

/* Files are first placed below this, so that "../" has room to climb. */
static const char DEEP_FOLDER[] = "/up/up/up/up/up/up/up/src";

/* One translation unit. */
typedef struct {
    GPtrArray *places; /* for each record, where its file goes */
    GHashTable *texts; /* a place -> GString */
    GHashTable *spans; /* a place -> where its first text lies in the ledger */
} Layout;

static void string_free(void *string)
{
    g_string_free(string, TRUE);
}

static bool is_taken(const Layout *layout, const char *place, Span text)
{
    const guint at = GPOINTER_TO_UINT(g_hash_table_lookup(layout->spans, place));
    return at && at != text.at;
}

/* Only a header that no relative place can serve has its directive changed: one with an absolute
 * path, one that climbs too far, and one whose place another holds. */
static char *place_header(Layout *layout, const char *includer, const char *name, Span text)
{
    g_autofree char *folder = g_path_get_dirname(includer);
    g_autofree char *slashed = g_strdelimit(g_strdup(name), "\\", '/');
    g_autofree char *place = g_canonicalize_filename(slashed, folder);
    if (!g_path_is_absolute(name) && g_str_has_prefix(place, "/up/") &&
        !is_taken(layout, place, text))
        return g_steal_pointer(&place);
    g_autofree char *base = g_path_get_basename(name), *slug = text_slug(base);
    for (int copy = 1;; copy++) {
        g_autofree char *other = g_strdup_printf("%d-%s", copy, slug);
        text_take(&place, g_build_filename(folder, other, NULL));
        if (is_taken(layout, place, text))
            continue;
        for (const char *const *form = (const char *const[]){"\"\"", "<>", NULL}; *form; form++) {
            g_autofree char *old = g_strdup_printf("%c%s%c", (*form)[0], name, (*form)[1]);
            g_autofree char *new = g_strdup_printf("\"%s\"", other);
            g_string_replace(g_hash_table_lookup(layout->texts, includer), old, new, 0);
        }
        return g_steal_pointer(&place);
    }
}

/* The length of the folders that all places share. */
static size_t shared_length(const GPtrArray *places)
{
    const char *first = places->pdata[0];
    size_t length = strlen(first);
    for (guint i = 0; i < places->len; i++)
        while (first[length - 1] != '/' || strncmp(first, places->pdata[i], length) != 0)
            length--;
    return length;
}

/* `files` are one unit's, and `first` is the position of the first in its program. Returns the
 * unit's path within `folder`. */
static char *write_unit(const Ledger *ledger, const FileRecord *files, size_t count, size_t first,
                        const char *folder, GError **error)
{
    g_autoptr(GPtrArray) places = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) texts = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, string_free);
    g_autoptr(GHashTable) spans = g_hash_table_new(g_str_hash, g_str_equal);
    Layout layout = {places, texts, spans};
    for (size_t i = 0; i < count; i++) {
        const size_t includer = (size_t)files[i].includer - first;
        char *place = i == 0 ? g_build_filename(DEEP_FOLDER, "source.cl", NULL)
                             : place_header(&layout, places->pdata[MIN(includer, i - 1)],
                                            ledger_text(ledger, files[i].name), files[i].text);
        g_ptr_array_add(places, place);
        size_t size = 0;
        const char *text = ledger_bytes(ledger, files[i].text, 1, &size);
        if (!g_hash_table_contains(texts, place))
            g_hash_table_insert(texts, place, g_string_new_len(text, (gssize)size));
        g_hash_table_insert(spans, place, GUINT_TO_POINTER(files[i].text.at));
    }
    const size_t shared = shared_length(places);
    for (guint i = 0; i < places->len; i++) {
        const char *place = places->pdata[i];
        const GString *text = g_hash_table_lookup(texts, place);
        g_autofree char *path = g_build_filename(folder, place + shared, NULL);
        if (text && !private_file_write(path, text->str, text->len, error))
            return NULL;
        g_hash_table_remove(texts, place);
    }
    return g_strdup((const char *)places->pdata[0] + shared);
}

/* With `defines`, each -D goes there as a directive, and an option is listed only once. */
static void take_options(const char *given, GPtrArray *options, GString *defines)
{
    for (OptionWord word = {.end = given}; option_word_next(&word);) {
        g_autofree char *whole = g_strndup(word.start, (size_t)(word.end - word.start));
        g_strdelimit(whole, OPTION_SPACES, ' ');
        if (word.letter == 'D' && defines) {
            const char *definition = whole + (word.value - word.start);
            const size_t length = strcspn(definition, "=");
            g_string_append_printf(defines, "#define %.*s %s\n", (int)length, definition,
                                   definition[length] ? definition + length + 1 : "1");
        } else if (word.letter != 'I' && !(defines && g_ptr_array_find_with_equal_func(
                                                          options, whole, g_str_equal, NULL))) {
            g_ptr_array_add(options, g_steal_pointer(&whole));
        }
    }
}

/* A probe links one file's compilations, so that file chooses each unit in turn. */
static char *write_linked(const Ledger *ledger, const FileRecord *files, size_t count,
                          const char *folder, GPtrArray *options, GError **error)
{
    g_autoptr(GString) chooser = g_string_new("/* The units that the application linked. */\n");
    for (size_t first = 0, end = 0, unit = 1; first < count; first = end, unit++) {
        for (end = first + 1; end < count && files[end].includer >= 0;)
            end++;
        g_autofree char *own = g_strdup_printf("%s/unit-%zu", folder, unit);
        g_autofree char *path = write_unit(ledger, files + first, end - first, first, own, error);
        if (!path)
            return NULL;
        g_string_append_printf(chooser, "#if !defined CLPROBE_UNIT || CLPROBE_UNIT == %zu\n", unit);
        take_options(ledger_text(ledger, files[first].name), options, chooser);
        g_string_append_printf(chooser, "#include \"unit-%zu/%s\"\n#endif\n", unit, path);
    }
    g_autofree char *path = g_build_filename(folder, "linked.cl", NULL);
    return private_file_write(path, chooser->str, chooser->len, error) ? g_strdup("linked.cl")
                                                                       : NULL;
}

CapturedProgram *program_write(const Session *session, Span span, const char *name, GError **error)
{
    const Ledger *ledger = session->ledger;
    size_t count = 0;
    const FileRecord *files = ledger_bytes(ledger, span, sizeof *files, &count);
    g_autoptr(CapturedProgram) program = g_new0(CapturedProgram, 1);
    for (size_t i = 0; i < count; i++)
        program->units += files[i].includer < 0;
    g_autofree char *folder = g_build_filename(session->folder, "sources", name, NULL);
    g_autoptr(GPtrArray) options = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *file = NULL;
    if (program->units == 1) {
        take_options(ledger_text(ledger, files[0].name), options, NULL);
        file = write_unit(ledger, files, count, 0, folder, error);
    } else {
        file = write_linked(ledger, files, count, folder, options, error);
    }
    if (!file)
        return NULL;
    g_ptr_array_add(options, NULL);
    program->options = g_strjoinv(" ", (GStrv)options->pdata);
    program->path = g_build_filename("sources", name, file, NULL);
    program->whole_path = g_build_filename(folder, file, NULL);
    return g_steal_pointer(&program);
}

void captured_program_free(CapturedProgram *program)
{
    g_free(program->path);
    g_free(program->options);
    g_free(program->whole_path);
    g_clear_pointer(&program->kernels, g_ptr_array_unref);
    g_free(program);
}

const SourceKernel *program_kernel(CapturedProgram *program, const char *name)
{
    if (!program->kernels) {
        program->kernels = g_ptr_array_new();
        for (guint unit = 1; unit <= program->units; unit++) {
            g_autofree char *options =
                g_strdup_printf("%s -DCLPROBE_UNIT=%u", program->options, unit);
            GPtrArray *found =
                kernels_read(&(SourceFile){program->whole_path, NULL, options}, NULL);
            if (found) { /* it knows how to free them */
                g_ptr_array_extend_and_steal(found, program->kernels);
                program->kernels = found;
            }
        }
    }
    return kernels_find(program->kernels, name);
}
