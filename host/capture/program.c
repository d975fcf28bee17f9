#include "capture/program.h"

#include "base/error.h"
#include "base/lexer.h"
#include "base/text.h"
#include "layer/option_words.h"
#include "os/private_files.h"
#include "os/system.h"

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

static void redirect(GString *text, const char *operand, const char *name)
{
    g_autofree char *quoted = g_strdup_printf("\"%s\"", name);
    const size_t length = strlen(operand);
    const char *rest = text->str + strspn(text->str, "\xef\xbb\xbf");
    while ((rest = next_directive(rest, "include"))) {
        if (!g_str_has_prefix(rest, operand) || strspn(rest + length, NAME_CHARACTERS "(") > 0)
            continue;
        const gssize at = rest - text->str;
        g_string_insert(g_string_erase(text, at, (gssize)length), at, quoted);
        rest = text->str + at;
    }
}

/* A probe's headers are put into its text, so the driver would find no file of that name. */
static void affirm(GString *text, const char *operand)
{
    if (!text || !strstr(text->str, "__has_include"))
        return;
    g_autofree char *escaped = g_regex_escape_string(operand, -1);
    g_autofree char *pattern =
        g_strconcat("\\b__has_include[ \\t]*\\([ \\t]*", escaped, "[ \\t]*\\)", NULL);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autofree char *changed =
        regex ? g_regex_replace_literal(regex, text->str, -1, 0, "(1)", 0, NULL) : NULL;
    if (changed)
        g_string_assign(text, changed);
}

/* Only a header that no relative place can serve has its directive changed: one that a macro or an
 * absolute path names, one that climbs too far, and one whose place another holds. */
static char *place_header(Layout *layout, const char *includer, const char *operand, Span text)
{
    if (text.at)
        affirm(g_hash_table_lookup(layout->texts, includer), operand);
    g_autofree char *folder = g_path_get_dirname(includer);
    const bool literal = strspn(operand, "\"<") == 1 && strlen(operand) > 2;
    g_autofree char *name = literal ? g_strndup(operand + 1, strlen(operand) - 2)
                                    : g_strndup(operand, strcspn(operand, ")"));
    g_autofree char *place = g_canonicalize_filename(g_strdelimit(name, "\\", '/'), folder);
    if (literal && !g_path_is_absolute(name) && g_str_has_prefix(place, "/up/") &&
        !is_taken(layout, place, text))
        return g_steal_pointer(&place);
    g_autofree char *base = g_path_get_basename(name), *slug = text_slug(base);
    for (int copy = 1;; copy++) {
        g_autofree char *other = g_strdup_printf("%d-%s", copy, slug);
        text_take(&place, g_build_filename(folder, other, NULL));
        if (!is_taken(layout, place, text)) {
            if (text.at)
                redirect(g_hash_table_lookup(layout->texts, includer), operand, other);
            return g_steal_pointer(&place);
        }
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
        if (!files[i].text.at && i > 0)
            continue;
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

/* Equal for programs that need the same files. A linked one's hold its options. */
static char *identity_of(const FileRecord *files, size_t count, bool linked)
{
    GString *identity = g_string_new(NULL);
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(identity, "%u %u %d,", files[i].text.at,
                               i > 0 || linked ? files[i].name.at : 0, files[i].includer);
    return g_string_free(identity, FALSE);
}

CapturedProgram *program_write(const Recording *recording, Span records, const char *name,
                               GHashTable *written, GError **error)
{
    const Ledger *ledger = recording->ledger;
    size_t count = 0;
    const FileRecord *files = ledger_bytes(ledger, records, sizeof *files, &count);
    g_autoptr(CapturedProgram) program = g_new0(CapturedProgram, 1);
    for (size_t i = 0; i < count; i++) {
        program->units += files[i].includer < 0;
        if (!files[i].text.at)
            program->lost_header = ledger_text(ledger, files[i].name);
    }
    const bool linked = program->units != 1;
    g_autoptr(GPtrArray) options = g_ptr_array_new_with_free_func(g_free);
    if (!linked)
        take_options(ledger_text(ledger, files[0].name), options, NULL);
    g_autofree char *identity = identity_of(files, count, linked);
    program->path = g_strdup(g_hash_table_lookup(written, identity));
    if (!program->path) {
        g_autofree char *folder = g_build_filename(recording->folder, "sources", name, NULL);
        g_autofree char *file = linked ? write_linked(ledger, files, count, folder, options, error)
                                       : write_unit(ledger, files, count, 0, folder, error);
        if (!file) {
            os_remove_tree(folder);
            return NULL;
        }
        program->path = g_build_filename("sources", name, file, NULL);
        g_hash_table_insert(written, g_steal_pointer(&identity), g_strdup(program->path));
    }
    g_ptr_array_add(options, NULL);
    program->options = g_strjoinv(" ", (GStrv)options->pdata);
    program->whole_path = g_build_filename(recording->folder, program->path, NULL);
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

const SourceKernel *program_kernel(CapturedProgram *program, const char *name,
                                   const char *extensions)
{
    if (!program->kernels) {
        program->kernels = g_ptr_array_new();
        /* libclang claims every extension, and sources choose their reals by these two. */
        const char *doubles =
            strstr(extensions, "cl_khr_fp64") ? "" : "-Ucl_khr_fp64 -U__opencl_c_fp64";
        const char *halves = strstr(extensions, "cl_khr_fp16") ? "" : "-Ucl_khr_fp16";
        for (guint unit = 1; unit <= program->units; unit++) {
            g_autofree char *options = g_strdup_printf("%s %s %s -DCLPROBE_UNIT=%u", doubles,
                                                       halves, program->options, unit);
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
