/* Parses OpenCL C as a 64-bit device with every extension would. */
#pragma once

#include "base/schema.h"
#include "source/libclang.h"

typedef struct {
    const char *path;    /* names it in messages; #include "..." looks beside it */
    const char *text;    /* or NULL, to read the file */
    const char *options; /* as for clBuildProgram, or NULL; those that only drivers know are left */
} SourceFile;

/* For source_ask(): a request with the keys path, text and options, to which more may be added. */
json_t *source_file_to_json(const SourceFile *file);
/* Borrows the request's strings. */
SourceFile source_file_from_json(const json_t *request);

/* The rest is for handlers. */

typedef struct {
    CXIndex index;
    CXTranslationUnit unit;
    CXCursor root;
} Syntax;

/* `flags` are CXTranslationUnit_Flags. A file that does not compile is ERROR_BUILD, with the
 * compiler's errors as the message. */
Syntax *syntax_parse(const SourceFile *file, unsigned flags, GError **error);
/* The same, as if each file in `texts`, by its path, held that text. */
Syntax *syntax_parse_edited(const SourceFile *file, GHashTable *texts, unsigned flags,
                            GError **error);
void syntax_free(Syntax *syntax);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Syntax, syntax_free)

/* A GArray of CXCursor. */
GArray *syntax_children(CXCursor parent);

/* Whether it declares a kernel, however macros spell that. */
bool syntax_is_kernel(CXCursor cursor);

/* The declaration as clang prints it, after macros are expanded. */
char *syntax_print(CXCursor cursor, bool with_body);

/* A function's first declaration and this one, after macros are expanded and without the body.
 * Its attributes can be read only so, and each is printed only where it was written. */
char *syntax_declarations(CXCursor cursor);
