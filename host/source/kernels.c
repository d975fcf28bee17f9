#include "source/kernels.h"

json_t *kernels_handle(const json_t *request, GError **error)
{
    const SourceFile file = source_file_from_json(request);
    g_autoptr(Syntax) syntax = syntax_parse(&file, CXTranslationUnit_None, error);
    if (!syntax)
        return NULL;
    g_autoptr(GArray) declarations = syntax_children(syntax->root);
    json_t *kernels = json_array();
    for (guint i = 0; i < declarations->len; i++) {
        const CXCursor cursor = g_array_index(declarations, CXCursor, i);
        if (!clang.isCursorDefinition(cursor) || !syntax_is_kernel(cursor))
            continue;
        g_autofree char *name = libclang_text(clang.getCursorSpelling(cursor));
        json_array_append_new(kernels, json_pack("{s:s}", "name", name));
    }
    return kernels;
}
