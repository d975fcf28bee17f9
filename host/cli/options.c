#include "cli/options.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "run/record.h"

static constexpr int DEFAULT_TIMEOUT_SECONDS = 60;
static constexpr int TIMEOUT_LIMIT_SECONDS = 86400;
static constexpr int JOBS_LIMIT = 64;

/* The options that need a second look before they go into Options. */
typedef struct {
    char *shape, *evidence, *format, *seed, *timeout, *jobs, *comgr, *ocloc, *threshold;
    GStrv folders, macros;
} Words;

static void words_clear(Words *words)
{
    char *all[] = {words->shape, words->evidence, words->format, words->seed,     words->timeout,
                   words->jobs,  words->comgr,    words->ocloc,  words->threshold};
    for (size_t i = 0; i < G_N_ELEMENTS(all); i++)
        g_free(all[i]);
    g_strfreev(words->folders);
    g_strfreev(words->macros);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Words, words_clear)

/* GLib's "filename" arguments are passed on as bytes, whatever the locale. */
#define FLAG(name, letter, place, help) {name, letter, 0, G_OPTION_ARG_NONE, place, help, NULL}
#define WORD(name, letter, place, help, value)                                                     \
    {name, letter, 0, G_OPTION_ARG_FILENAME, place, help, value}
#define LIST(name, letter, place, help, value)                                                     \
    {name, letter, 0, G_OPTION_ARG_FILENAME_ARRAY, place, help, value}

static void add_entries(GOptionContext *context, OptionSets sets, Options *options, Words *words)
{
    const struct {
        OptionSets set;
        GOptionEntry entry;
    } rows[] = {
        {TAKES_DEVICE,
         FLAG("all-platforms", 0, &options->all_platforms, "Probe every device of every platform")},
        {TAKES_DEVICE,
         LIST("device", 'd', &options->devices, "P:D, or part of a name; repeatable", "SPEC")},
        {TAKES_TARGET, LIST("target", 0, &options->targets,
                            "amd:gfx1030, intel:tgllp, ...; repeatable", "TARGET")},
        {TAKES_TARGET,
         WORD("comgr", 0, &words->comgr, "AMD's libamd_comgr.so (or CLPROBE_COMGR)", "PATH")},
        {TAKES_TARGET, WORD("ocloc", 0, &words->ocloc, "Intel's ocloc (or CLPROBE_OCLOC)", "PATH")},
        {TAKES_PROBE,
         LIST("probe", 0, &options->probes, "Probe names such as 'licm/*'; repeatable", "GLOB")},
        {TAKES_TYPE,
         LIST("type", 0, &options->types, "float, double, half, float4, ...; repeatable", "TYPE")},
        {TAKES_CELLS,
         WORD("shape", 0, &words->shape, "single or parallel (default: both)", "SHAPE")},
        {TAKES_BUILD, LIST("options", 0, &options->option_sets,
                           "OpenCL build options; each set gives its own cells", "STRING")},
        {TAKES_BUILD, LIST("include-dir", 'I', &words->folders,
                           "Look for #include files there too; repeatable", "DIR")},
        {TAKES_BUILD, LIST("define", 'D', &words->macros,
                           "Define a macro, as NAME or NAME=VALUE; repeatable", "MACRO")},
        {TAKES_CELLS,
         WORD("seed", 0, &words->seed, "Seed for inputs and launch order (default: 1)", "N")},
        {TAKES_TIMING,
         WORD("evidence", 0, &words->evidence, "timing or code (default: both)", "KIND")},
        {TAKES_TIMING, FLAG("check-only", 0, &options->check_only,
                            "Compare the outputs; time and store nothing")},
        {TAKES_STORE, WORD("results", 0, &options->results,
                           "Store runs here (the catalogue's default: results)", "DIR")},
        {TAKES_STORE, FLAG("no-store", 0, &options->no_store, "Store nothing")},
        {TAKES_STORE,
         WORD("baseline", 0, &options->baseline,
              "Fail on a changed result or a slowdown since the runs under PATH", "PATH")},
        {TAKES_EXPECTED, WORD("baseline", 0, &options->baseline,
                              "Expect the outputs of the baseline under PATH", "PATH")},
        {TAKES_THRESHOLD, WORD("threshold", 0, &words->threshold,
                               "The slowdown that fails (default: 10, on a CPU 35)", "PERCENT")},
        {TAKES_FORMAT, WORD("format", 0, &words->format, "table, csv, json, md or html", "F")},
        {TAKES_OUTPUT,
         WORD("output", 'o', &options->output, "Write there in place of standard output", "PATH")},
        {TAKES_CAPTURE, WORD("output", 'o', &options->output, "A new or empty folder", "DIR")},
        {TAKES_CAPTURE,
         LIST("kernel", 0, &options->kernels, "Keep only these kernels; repeatable", "NAME")},
        {TAKES_CAPTURE, LIST("launch", 0, &options->launches,
                             "Keep each kernel's Nth launch, or N-M; repeatable", "N")},
        {TAKES_CAPTURE, WORD("max-size", 0, &options->max_size,
                             "Limit for the data, uncompressed (default: 8G)", "SIZE")},
        {TAKES_CAPTURE, FLAG("refuse-binaries", 0, &options->refuse_binaries,
                             "Make the application compile what it has cached")},
        {TAKES_ROWS,
         FLAG("all-rows", 'a', &options->all_rows, "Show every row in place of a summary")},
        {TAKES_READMES, FLAG("write-readmes", 0, &options->write_readmes,
                             "Rewrite each folder's README.md files too")},
        {TAKES_PATCH, WORD("patch", 0, &options->patch, "Write the rewrites as a diff", "FILE")},
        {TAKES_JUNIT, WORD("junit", 0, &options->junit, "Write JUnit XML as well", "FILE")},
        {TAKES_WORKERS,
         WORD("timeout", 0, &words->timeout, "Limit for one probe (default: 60)", "SECONDS")},
        {TAKES_WORKERS,
         WORD("jobs", 'j', &words->jobs, "Compiling processes (default: by the cores)", "N")},
        {TAKES_WORKERS,
         FLAG("verbose", 'v', &options->verbose, "Show what drivers print, and steps' times")},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        if (rows[i].set & sets)
            g_option_context_add_main_entries(context, (GOptionEntry[]){rows[i].entry, {}}, NULL);
}

/* Leaves *choice alone when the option was not given. */
static bool choose(const char *option, const char *word, const char *const *names, int *choice,
                   GError **error)
{
    if (!word)
        return true;
    *choice = text_index(names, word);
    g_autoptr(GString) known = g_string_new(names[0]);
    for (size_t i = 1; names[i]; i++)
        g_string_append_printf(known, "%s%s", names[i + 1] ? ", " : " or ", names[i]);
    return *choice >= 0 ||
           fail(error, ERROR_INPUT, "%s takes %s, not '%s'", option, known->str, word);
}

static bool whole_number(const char *option, const char *word, guint64 low, guint64 high,
                         guint64 *number, GError **error)
{
    return !word || g_ascii_string_to_unsigned(word, 10, low, high, number, NULL) ||
           fail(error, ERROR_INPUT,
                "%s takes a whole number from %" G_GUINT64_FORMAT " to %" G_GUINT64_FORMAT
                ", not '%s'",
                option, low, high, word);
}

static bool read_timeout(const char *word, double *seconds, GError **error)
{
    char *end = NULL;
    *seconds = word ? g_ascii_strtod(word, &end) : DEFAULT_TIMEOUT_SECONDS;
    return !word || (!*end && *seconds > 0 && *seconds <= TIMEOUT_LIMIT_SECONDS) ||
           fail(error, ERROR_INPUT, "--timeout takes seconds, above 0 and up to %d, not '%s'",
                TIMEOUT_LIMIT_SECONDS, word);
}

static bool read_threshold(const char *word, double *factor, GError **error)
{
    if (!word)
        return true;
    char *end = NULL;
    *factor = 1 + g_ascii_strtod(word, &end) / 100;
    return ((!*end || g_str_equal(end, "%")) && *factor > 1 && isfinite(*factor)) ||
           fail(error, ERROR_INPUT, "--threshold takes a percentage above 0, such as 20, not '%s'",
                word);
}

/* Without --format, `-o report.html` means a page. */
static int format_of_path(const char *path)
{
    const char *dot = path ? strrchr(path, '.') : NULL;
    const int format = dot ? text_index(format_names, dot + 1) : -1;
    return format >= 0 ? format : FORMAT_TABLE;
}

static bool read_words(const Words *words, Options *options, GError **error)
{
    static const char *const shapes[] = {"single", "parallel", NULL};
    int shape = -1, kind = -1, format = format_of_path(options->output);
    guint64 seed = 1, jobs = 0;
    if (!choose("--shape", words->shape, shapes, &shape, error) ||
        !choose("--evidence", words->evidence, evidence_names, &kind, error) ||
        !choose("--format", words->format, format_names, &format, error) ||
        !whole_number("--seed", words->seed, 0, G_MAXUINT32, &seed, error) ||
        !whole_number("--jobs", words->jobs, 1, JOBS_LIMIT, &jobs, error) ||
        !read_threshold(words->threshold, &options->threshold, error) ||
        !read_timeout(words->timeout, &options->timeout, error))
        return false;
    options->single = shape != 1;
    options->parallel = shape != 0;
    options->timing = kind != EVIDENCE_CODE;
    options->code = kind != EVIDENCE_TIMING && !options->check_only;
    options->format = (Format)format;
    options->seed = (guint32)seed;
    options->seed_given = words->seed != NULL;
    options->jobs = (int)jobs;
    /* Workers inherit these, so an option and its variable take one path. */
    if (words->comgr)
        g_setenv("CLPROBE_COMGR", words->comgr, TRUE);
    if (words->ocloc)
        g_setenv("CLPROBE_OCLOC", words->ocloc, TRUE);
    return true;
}

/* Puts what people type as they would for a compiler or for make into a form that GLib takes. */
static bool respell_arguments(GStrv arguments, OptionSets sets, GError **error)
{
    static const struct {
        OptionSets set;
        const char *pattern, *prefix; /* the prefix replaces the first `length` characters */
        size_t length;
    } forms[] = {{TAKES_BUILD, "^-D.", "--define=", 2},
                 {TAKES_BUILD, "^-I.", "--include-dir=", 2},
                 {TAKES_WORKERS, "^-j[0-9]+$", "--jobs=", 2},
                 /* An expression: GLib would take -hypot(x, y) for -h. */
                 {TAKES_TYPE, "^-(\\w+ *\\(|[xy0-9.( ])", " ", 0}};
    for (char **at = arguments + 1; *at && !g_str_equal(*at, "--"); at++) {
        if (g_str_equal(at[-1], "--options"))
            continue;
        if (sets & TAKES_BUILD && g_str_has_prefix(*at, "-cl-"))
            return fail(error, ERROR_INPUT, "give a compiler's option as --options '%s'", *at);
        for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
            if (sets & forms[i].set && g_regex_match_simple(forms[i].pattern, *at, G_REGEX_RAW, 0))
                text_take(at, g_strconcat(forms[i].prefix, *at + forms[i].length, NULL));
    }
    return true;
}

/* -I and -D as build options, in which a space would end one. */
static char *common_build_options(const Words *words, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (char **folder = words->folders; folder && *folder; folder++) {
        if (!g_file_test(*folder, G_FILE_TEST_IS_DIR)) {
            fail(error, ERROR_INPUT, "-I takes a folder, and '%s' is none", *folder);
            return NULL;
        }
        g_string_append_printf(text, strchr(*folder, ' ') ? " -I \"%s\"" : " -I %s", *folder);
    }
    for (char **macro = words->macros; macro && *macro; macro++) {
        if (!g_regex_match_simple("^[A-Za-z_]\\w*(\\([\\w,.]*\\))?(=\\S*)?\\z", *macro, G_REGEX_RAW,
                                  0)) {
            fail(error, ERROR_INPUT, "-D takes NAME or NAME=VALUE without spaces, not '%s'",
                 *macro);
            return NULL;
        }
        g_string_append_printf(text, " -D%s", *macro);
    }
    return g_string_free(g_steal_pointer(&text), FALSE);
}

/* Spacing does not make another set, and a set given twice is run once. */
static GStrv distinct_option_sets(char *const *given, const char *common)
{
    GPtrArray *sets = g_ptr_array_new();
    do {
        g_autofree char *whole = g_strconcat(given ? *given : "", common, NULL);
        g_autofree char *valid = g_utf8_make_valid(whole, -1);
        g_auto(GStrv) words = text_words(valid, " \t\r\n");
        g_autofree char *set = g_strjoinv(" ", words);
        if (!g_ptr_array_find_with_equal_func(sets, set, g_str_equal, NULL))
            g_ptr_array_add(sets, g_steal_pointer(&set));
    } while (given && *++given);
    g_ptr_array_add(sets, NULL);
    return (GStrv)g_ptr_array_free(sets, FALSE);
}

static bool check_conflicts(const Options *options, GError **error)
{
    if (options->all_platforms && options->devices[0])
        return fail(error, ERROR_INPUT, "give --all-platforms or --device, not both");
    if (options->check_only && (options->baseline || !options->timing))
        return fail(error, ERROR_INPUT,
                    "--check-only gives no verdicts, so it goes with neither --baseline nor "
                    "--evidence code");
    return true;
}

Options *options_parse(GStrv *arguments, OptionSets sets, const char *usage, const char *summary,
                       GError **error)
{
    g_autoptr(Options) options = g_new0(Options, 1);
    g_auto(Words) words = {};
    g_autoptr(GOptionContext) context = g_option_context_new(usage);
    g_option_context_set_summary(context, summary);
    /* What follows an application's name is its own. */
    g_option_context_set_strict_posix(context, (sets & TAKES_CAPTURE) != 0);
    if (sets & TAKES_CELLS)
        sets |= TAKES_BUILD;
    add_entries(context, sets, options, &words);
    const GOptionEntry rest[] = {LIST(G_OPTION_REMAINING, 0, &options->operands, NULL, NULL), {}};
    g_option_context_add_main_entries(context, rest, NULL);
    if (!respell_arguments(*arguments, sets, error) ||
        !g_option_context_parse_strv(context, arguments, error) ||
        !read_words(&words, options, error))
        return NULL;

    GStrv *lists[] = {&options->operands, &options->devices, &options->targets, &options->probes,
                      &options->types};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        if (!*lists[i])
            *lists[i] = g_new0(char *, 1);
    g_autofree char *common = common_build_options(&words, error);
    if (!common)
        return NULL;
    g_auto(GStrv) given = options->option_sets;
    options->option_sets = distinct_option_sets(given, common);
    return check_conflicts(options, error) ? g_steal_pointer(&options) : NULL;
}

void options_free(Options *options)
{
    g_strfreev(options->operands);
    g_strfreev(options->devices);
    g_strfreev(options->targets);
    g_strfreev(options->probes);
    g_strfreev(options->types);
    g_strfreev(options->option_sets);
    g_free(options->results);
    g_free(options->output);
    g_free(options->baseline);
    g_free(options->junit);
    g_free(options->patch);
    g_strfreev(options->kernels);
    g_strfreev(options->launches);
    g_free(options->max_size);
    g_free(options);
}

DeviceChoice options_devices(const Options *options)
{
    return (DeviceChoice){(const char *const *)options->devices, options->all_platforms};
}
