/* libclang's C API, found at run time: `clang.getCursorKind(c)` calls clang_getCursorKind(c).
 * Only the process of source/service.h loads it, because drivers bring an LLVM of their own.
 *
 * The library may be older or newer than its header here. CXCursor_TranslationUnit changed its
 * number in 15, and from 16 on the name of a typedef is wrapped in a CXType_Elaborated. */
#pragma once

#include <clang-c/Index.h>
#include <glib.h>

/* Functions that version 14 has. */
#define LIBCLANG_FUNCTIONS(X)                                                                      \
    X(Cursor_Evaluate)                                                                             \
    X(Cursor_getArgument)                                                                          \
    X(Cursor_getNumArguments)                                                                      \
    X(Cursor_getOffsetOfField)                                                                     \
    X(Cursor_getVarDeclInitializer)                                                                \
    X(Cursor_isAnonymousRecordDecl)                                                                \
    X(Cursor_isBitField)                                                                           \
    X(Cursor_isNull)                                                                               \
    X(EvalResult_dispose)                                                                          \
    X(EvalResult_getAsDouble)                                                                      \
    X(EvalResult_getAsLongLong)                                                                    \
    X(EvalResult_getKind)                                                                          \
    X(Location_isFromMainFile)                                                                     \
    X(Location_isInSystemHeader)                                                                   \
    X(PrintingPolicy_dispose)                                                                      \
    X(PrintingPolicy_setProperty)                                                                  \
    X(Type_getAlignOf)                                                                             \
    X(Type_getSizeOf)                                                                              \
    X(Type_getValueType)                                                                           \
    X(Type_visitFields)                                                                            \
    X(createIndex)                                                                                 \
    X(disposeDiagnostic)                                                                           \
    X(disposeIndex)                                                                                \
    X(disposeSourceRangeList)                                                                      \
    X(disposeString)                                                                               \
    X(disposeTokens)                                                                               \
    X(disposeTranslationUnit)                                                                      \
    X(equalCursors)                                                                                \
    X(equalLocations)                                                                              \
    X(equalRanges)                                                                                 \
    X(getAddressSpace)                                                                             \
    X(getCString)                                                                                  \
    X(getCanonicalCursor)                                                                          \
    X(getCanonicalType)                                                                            \
    X(getClangVersion)                                                                             \
    X(getCursorDefinition)                                                                         \
    X(getCursorExtent)                                                                             \
    X(getCursorKind)                                                                               \
    X(getCursorLocation)                                                                           \
    X(getCursorPrettyPrinted)                                                                      \
    X(getCursorPrintingPolicy)                                                                     \
    X(getCursorReferenced)                                                                         \
    X(getCursorResultType)                                                                         \
    X(getCursorSemanticParent)                                                                     \
    X(getCursorSpelling)                                                                           \
    X(getCursorType)                                                                               \
    X(getCursorUSR)                                                                                \
    X(getDiagnostic)                                                                               \
    X(getDiagnosticLocation)                                                                       \
    X(getDiagnosticSeverity)                                                                       \
    X(getDiagnosticSpelling)                                                                       \
    X(getElementType)                                                                              \
    X(getEnumDeclIntegerType)                                                                      \
    X(getExpansionLocation)                                                                        \
    X(getFileContents)                                                                             \
    X(getFileLocation)                                                                             \
    X(getFileName)                                                                                 \
    X(getInclusions)                                                                               \
    X(getLocationForOffset)                                                                        \
    X(getNumDiagnostics)                                                                           \
    X(getNumElements)                                                                              \
    X(getPointeeType)                                                                              \
    X(getPresumedLocation)                                                                         \
    X(getRange)                                                                                    \
    X(getRangeEnd)                                                                                 \
    X(getRangeStart)                                                                               \
    X(getSkippedRanges)                                                                            \
    X(getTokenExtent)                                                                              \
    X(getTokenKind)                                                                                \
    X(getTokenSpelling)                                                                            \
    X(getTranslationUnitCursor)                                                                    \
    X(getTypeDeclaration)                                                                          \
    X(getTypeSpelling)                                                                             \
    X(isConstQualifiedType)                                                                        \
    X(isCursorDefinition)                                                                          \
    X(isDeclaration)                                                                               \
    X(isRestrictQualifiedType)                                                                     \
    X(isVolatileQualifiedType)                                                                     \
    X(parseTranslationUnit2)                                                                       \
    X(tokenize)                                                                                    \
    X(visitChildren)

/* Later functions, which are NULL where the library lacks them. An old header lacks them too, so
 * each row has the result and the parameters. */
#define LIBCLANG_LATER_FUNCTIONS(X)                                                                \
    X(getCursorBinaryOperatorKind, int, CXCursor)                                                  \
    X(getCursorUnaryOperatorKind, int, CXCursor)

typedef struct {
/* NOLINTBEGIN(bugprone-macro-parentheses): these declare the names */
#define MEMBER(name) typeof(clang_##name) *name;
#define LATER_MEMBER(name, result, ...) result (*name)(__VA_ARGS__);
    /* NOLINTEND(bugprone-macro-parentheses) */
    LIBCLANG_FUNCTIONS(MEMBER)
    LIBCLANG_LATER_FUNCTIONS(LATER_MEMBER)
#undef MEMBER
#undef LATER_MEMBER
    unsigned version; /* the major one */
    char *headers;    /* the folder of opencl-c-base.h */
} Libclang;

extern Libclang clang;

/* Fills `clang` from the library that CLPROBE_LIBCLANG names, or else from the newest one that
 * has its headers. With none it is ERROR_MISSING. */
bool libclang_load(GError **error);

/* Takes libclang's string, and returns it as valid UTF-8. */
char *libclang_text(CXString string);
