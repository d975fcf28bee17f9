#include "source/parse.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"

json_t *source_file_to_json(const SourceFile *file)
{
    return json_pack("{s:s,s:s?,s:s?}", "path", file->path, "text", file->text, "options",
                     file->options);
}

SourceFile source_file_from_json(const json_t *request)
{
    return (SourceFile){json_string_value(json_object_get(request, "path")),
                        json_string_value(json_object_get(request, "text")),
                        json_string_value(json_object_get(request, "options"))};
}

/* Keeps the options that change what the source means. */
static bool add_user_options(GPtrArray *arguments, const char *options, GError **error)
{
    static const char *const flags[] = {"-cl-fast-relaxed-math", "-cl-finite-math-only",
                                        "-cl-single-precision-constant", NULL};
    static const char *const with_value[] = {"-D", "-U", "-I", "-include", NULL};
    g_auto(GStrv) words = NULL;
    if (!options || !options[strspn(options, " \t\r\n")])
        return true;
    if (!g_shell_parse_argv(options, NULL, &words, NULL))
        return fail(error, ERROR_INPUT, "a quote is not closed in the options %s", options);
    for (char **word = words; *word; word++) {
        if (g_strv_contains(with_value, *word)) {
            if (!word[1])
                return fail(error, ERROR_INPUT, "the option %s lacks its value", *word);
            g_ptr_array_add(arguments, g_strdup(*word++));
            g_ptr_array_add(arguments, g_strdup(*word));
        } else if (g_regex_match_simple("^-([DUI]|cl-std=)", *word, 0, 0) ||
                   g_strv_contains(flags, *word)) {
            g_ptr_array_add(arguments, g_strdup(*word));
        }
    }
    return true;
}

static GPtrArray *arguments_for(const char *options, GError **error)
{
    /* Built-ins are declared on demand, which is ten times as fast as reading opencl-c.h. Drivers
     * differ in which warnings are errors, so none is. */
    static const char *const fixed[] = {"-xcl",
                                        "--target=spir64-unknown-unknown",
                                        "-cl-std=CL1.2",
                                        "-cl-no-stdinc",
                                        "-nostdinc",
                                        "-Xclang",
                                        "-fdeclare-opencl-builtins",
                                        "-Xclang",
                                        "-finclude-default-header",
                                        "-Wno-everything",
                                        "-ferror-limit=5",
                                        "-fno-spell-checking",
                                        "-D__OPENCL_VERSION__=__OPENCL_C_VERSION__",
                                        "-isystem"};
    g_autoptr(GPtrArray) arguments = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < G_N_ELEMENTS(fixed); i++)
        g_ptr_array_add(arguments, g_strdup(fixed[i]));
    g_ptr_array_add(arguments, g_strdup(clang.headers));
    return add_user_options(arguments, options, error) ? g_steal_pointer(&arguments) : NULL;
}

/* Unlike libclang's own format, this follows #line. */
static char *describe(CXDiagnostic diagnostic)
{
    CXString name;
    unsigned line = 0, column = 0;
    clang.getPresumedLocation(clang.getDiagnosticLocation(diagnostic), &name, &line, &column);
    g_autofree char *file = libclang_text(name);
    g_autofree char *message = libclang_text(clang.getDiagnosticSpelling(diagnostic));
    return *file ? g_strdup_printf("%s:%u:%u: error: %s", file, line, column, message)
                 : g_strconcat("error: ", message, NULL);
}

static bool has_no_errors(CXTranslationUnit unit, GError **error)
{
    g_autoptr(GString) errors = g_string_new(NULL);
    const unsigned count = clang.getNumDiagnostics(unit);
    for (unsigned i = 0; i < count; i++) {
        CXDiagnostic diagnostic = clang.getDiagnostic(unit, i);
        if (clang.getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error) {
            g_autofree char *line = describe(diagnostic);
            g_string_append_printf(errors, "%s%s", errors->len ? "\n" : "", line);
        }
        clang.disposeDiagnostic(diagnostic);
    }
    return errors->len == 0 || fail(error, ERROR_BUILD, "%s", errors->str);
}

static void add_text(void *path, void *text, void *files)
{
    const struct CXUnsavedFile file = {path, text, strlen(text)};
    g_array_append_val((GArray *)files, file);
}

Syntax *syntax_parse(const SourceFile *file, unsigned flags, GError **error)
{
    return syntax_parse_edited(file, NULL, flags, error);
}

Syntax *syntax_parse_edited(const SourceFile *file, GHashTable *texts, unsigned flags,
                            GError **error)
{
    g_autoptr(GPtrArray) arguments = arguments_for(file->options, error);
    if (!arguments)
        return NULL;
    /* A name that starts with a dash would be an option. */
    g_autofree char *path = g_strconcat(file->path[0] == '-' ? "./" : "", file->path, NULL);
    g_autoptr(GArray) unsaved = g_array_new(FALSE, FALSE, sizeof(struct CXUnsavedFile));
    if (file->text)
        g_array_append_vals(unsaved, &(struct CXUnsavedFile){path, file->text, strlen(file->text)},
                            1);
    if (texts)
        g_hash_table_foreach(texts, add_text, unsaved);
    g_autoptr(Syntax) syntax = g_new0(Syntax, 1);
    syntax->index = clang.createIndex(0, 0);
    const enum CXErrorCode status = clang.parseTranslationUnit2(
        syntax->index, path, (const char *const *)arguments->pdata, (int)arguments->len,
        (struct CXUnsavedFile *)unsaved->data, unsaved->len, flags, &syntax->unit);
    if (status == CXError_Crashed) {
        fail(error, ERROR_DRIVER, "%s: libclang crashed or ran out of memory", file->path);
        return NULL;
    }
    if (status != CXError_Success) {
        fail(error, ERROR_INPUT, "%s: libclang %u cannot read it%s%s", file->path, clang.version,
             file->options && *file->options ? " with the options " : "",
             file->options ? file->options : "");
        return NULL;
    }
    syntax->root = clang.getTranslationUnitCursor(syntax->unit);
    return has_no_errors(syntax->unit, error) ? g_steal_pointer(&syntax) : NULL;
}

void syntax_free(Syntax *syntax)
{
    clang.disposeTranslationUnit(syntax->unit);
    clang.disposeIndex(syntax->index);
    g_free(syntax);
}

static enum CXChildVisitResult collect(CXCursor child, CXCursor, CXClientData children)
{
    g_array_append_val((GArray *)children, child);
    return CXChildVisit_Continue;
}

GArray *syntax_children(CXCursor parent)
{
    GArray *children = g_array_new(FALSE, FALSE, sizeof(CXCursor));
    clang.visitChildren(parent, collect, children);
    return children;
}

char *syntax_print(CXCursor cursor, bool with_body)
{
    CXPrintingPolicy policy = clang.getCursorPrintingPolicy(cursor);
    clang.PrintingPolicy_setProperty(policy, CXPrintingPolicy_TerseOutput, !with_body);
    /* Newer libclangs would name a struct without a tag by its path, which is no code. */
    clang.PrintingPolicy_setProperty(policy, CXPrintingPolicy_AnonymousTagLocations, false);
    char *text = libclang_text(clang.getCursorPrettyPrinted(cursor, policy));
    clang.PrintingPolicy_dispose(policy);
    return text;
}

char *syntax_declarations(CXCursor cursor)
{
    g_autofree char *first = syntax_print(clang.getCanonicalCursor(cursor), false);
    g_autofree char *own = syntax_print(cursor, false);
    return g_strjoin("\n", first, own, NULL);
}

bool syntax_is_kernel(CXCursor cursor)
{
    if (clang.getCursorKind(cursor) != CXCursor_FunctionDecl)
        return false;
    /* The C API does not expose the attribute, but its keyword can be no other word's spelling. */
    g_autofree char *text = syntax_declarations(cursor);
    g_auto(GStrv) words = text_words(text, " *(),\n");
    return g_strv_contains((const char *const *)words, "kernel") ||
           g_strv_contains((const char *const *)words, "__kernel");
}
