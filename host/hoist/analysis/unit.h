/* A translation unit as hoist sees it: the tokens of the user's files, and a small tree of each
 * function in which macros are expanded. The unit owns all of it. */
#pragma once

#include <glib.h>

/* Of a tree. Every walk is recursive; sums of a few hundred terms occur in generated code. */
static constexpr int DEPTH_LIMIT = 1000;

typedef enum { TOKEN_WORD, TOKEN_LITERAL, TOKEN_PUNCTUATION, TOKEN_COMMENT } TokenKind;

typedef struct {
    const char *text;
    TokenKind kind;
    unsigned start, end, line;
    int directive;  /* the # of the directive that it is part of, or -1 */
    int partner;    /* the matching parenthesis, or -1 */
    int invocation; /* the name of the innermost macro that has it in its arguments, or -1 */
    int through;    /* the last token of the invocation that it names, or -1 for no macro */
    bool skipped;   /* by the preprocessor, in this parse */
    bool open;      /* in a conditional that a driver or an option may decide the other way */
} Token;

typedef struct File {
    const char *path;
    const char *text;
    size_t length;
    Token *tokens;
    int count;
    void *handle;                /* its CXFile */
    const struct File *includer; /* the first, or NULL */
    int included_at;             /* a token of that #include */
} File;

/* Tokens `first` to `last`; empty when `file` is NULL. */
typedef struct {
    const File *file;
    int first, last;
} Span;

/* The numbers are clang's. */
typedef enum {
    SPACE_NONE,
    SPACE_GLOBAL,
    SPACE_LOCAL,
    SPACE_CONSTANT,
    SPACE_PRIVATE,
    SPACE_GENERIC,
} Space;

typedef enum {
    TYPE_OTHER,
    TYPE_VOID,
    TYPE_INTEGER,
    TYPE_FLOAT,
    TYPE_POINTER,
    TYPE_ARRAY,
    TYPE_STRUCT,
    TYPE_UNION,
    TYPE_READ_ONLY_IMAGE,
} TypeKind;

typedef struct {
    TypeKind kind;       /* of a vector: that of its elements */
    const char *name;    /* such as "float4", or NULL when no variable can be declared by it */
    const char *element; /* the same for a lane, or for what it points to or holds */
    const char *pointee; /* the `name` of what it points to or holds */
    const char *record;  /* the struct or union that it points to or holds, or NULL */
    gint64 length;       /* lanes, or an array's elements */
    Space space, pointee_space;
    bool is_volatile, is_restrict, points_to_volatile;
} Type;

typedef enum {
    NODE_CONSTANT, /* a literal, an enumerator or a sizeof */
    NODE_VARIABLE,
    NODE_UNARY, /* `op` is + - ! ~ or & */
    NODE_BINARY,
    NODE_CHOICE,
    NODE_CAST,
    NODE_LIST, /* an initialiser, or a literal of a vector or a struct */
    NODE_CALL,
    NODE_DEREFERENCE,
    NODE_SUBSCRIPT,
    NODE_MEMBER, /* `op` names a field or lanes; its child may be a pointer */
    NODE_ASSIGN, /* `op` is = or += and the like, or ++ for any increment or decrement */
    NODE_DECLARATOR,
    NODE_DECLARATION, /* this and all below are statements */
    NODE_BLOCK,
    NODE_IF,
    NODE_SWITCH,
    NODE_CASE,
    NODE_LABEL,
    NODE_FOR,
    NODE_WHILE,
    NODE_DO,
    NODE_BREAK,
    NODE_CONTINUE,
    NODE_RETURN,
    NODE_GOTO,
    NODE_TYPE, /* of a struct or a union */
    NODE_EMPTY,
} NodeKind;

typedef struct Node Node;
typedef struct Function Function;

/* A set of the objects that a function's pointers can lead to, a bit for each. */
typedef guint64 Roots;
#define ANY_ROOT ((Roots)1 << 63)

typedef struct {
    const char *name;
    Type type;
    const char *type_word;  /* the typedef or macro that its declaration is written with, or NULL */
    Span name_span;         /* empty when a macro writes the name */
    const Node *declarator; /* NULL for a parameter, and at program scope */
    int parameter;          /* its position, or -1 */
    GPtrArray *writes;      /* each NODE_ASSIGN of it or of a part, by name */
    bool in_memory;         /* pointers can lead to it */
    Roots root;             /* itself when in memory */
    Roots target;           /* of a pointer parameter: what the caller passed */
    Roots points_to;
} Variable;

typedef enum {
    NO_EFFECTS = 0,
    EFFECT_WRITES = 1 << 0,  /* any side effect, or a value that two evaluations may not share */
    EFFECT_BARRIER = 1 << 1, /* the kernel's other work-items' writes become visible */
    EFFECT_FENCE = 1 << 2,   /* so may anyone's: OpenCL 2's atomics, and code that was not read */
    EFFECT_RISKY = 1 << 3,   /* it may fault or not end where the original would not run it */
    EFFECT_LOADS = 1 << 4,   /* it reads memory or an image */
    EFFECT_RETURNS = 1 << 5, /* a return or a goto */
    EFFECT_BREAKS = 1 << 6,  /* out of this statement */
    EFFECT_CONTINUES = 1 << 7,
    EFFECT_LOOPS = 1 << 8,
} Effects;

struct Node {
    NodeKind kind;
    const char
        *op; /* an operator, a callee, a member, a cast's type or a constant's value; or "" */
    Type type;
    Type used_as;          /* after implicit conversions */
    const char *type_word; /* of a field, a helper's result or a cast: as for a Variable */
    Variable *variable;
    Function *callee; /* NULL for a built-in */
    Node *parent;
    Node **children;
    unsigned count;
    Node *init, *condition, *step, *body; /* a loop's children; any but the body may be NULL */
    unsigned id, last_id, depth;          /* in preorder, so a subtree is a range */
    bool is_integer;                      /* a constant whose `value` is known */
    gint64 value;

    Span extent;    /* the tokens that it comes from, with whole macro invocations */
    Span span;      /* those that seem to expand to exactly this node, or empty */
    Node *twin;     /* the next in the ring of nodes that one macro argument expands to */
    GArray *layers; /* while it is read: file offsets, with each pair of parentheses around it */

    Effects effects;   /* of its subtree */
    unsigned cost;     /* roughly, in integer additions */
    bool is_own_field; /* a member of a struct, which shares its bytes with no other */
    bool is_open;      /* an expression that is written with one of the unit's open names */
    bool is_folded;    /* operators on constants, which cost nothing */
};

/* A read or a write of memory. */
typedef struct {
    const Node *node; /* an lvalue, or a call */
    Roots roots;
    Space space;
    bool writes, reads;
} Access;

struct Function {
    const char *name;
    bool is_kernel, is_called;
    Type result;
    Span extent, name_span;
    GPtrArray *variables; /* parameters first; with those of program scope that it names */
    unsigned parameters;
    GPtrArray *callees;
    Node *body;
    GPtrArray *nodes;     /* by id */
    GArray *accesses;     /* Access, by their nodes' ids */
    Effects call_effects; /* but for its writes of memory */
    bool has_conditional; /* an open one, in its body */
    bool has_retyped;     /* it names one of the unit's retyped words */
    const char *unread;   /* why its tree is not whole, or NULL */
    const char *opaque;   /* why a call of it may do anything, or NULL */
    const char *obstacle; /* why its loops cannot be rewritten, or NULL */
    enum { SUMMARY_NONE, SUMMARY_BEGUN, SUMMARY_DONE } summary;
};

typedef struct {
    GPtrArray *files, *functions;
    GHashTable *macros;       /* names, the compiler's own among them */
    GHashTable *global_names; /* all that is declared at program scope */
    GHashTable *type_names;   /* the typedefs and the enumerators among them */
    GHashTable *open_names;   /* macros and types that may mean something else in another build */
    GHashTable *wild_names;   /* macros and functions that may do something else there */
    GHashTable *defaults;     /* macros that yield to an option */
    GHashTable *retyped;      /* macros and typedefs whose types differ in more than width */
    GHashTable *open_types;   /* open names that are types, and the macros written with them */
    GHashTable
        *partial_types;     /* words that do not alone, or not everywhere, name one number type */
    GHashTable *bodies;     /* of the macros of this parse, each a list of its tokens' texts */
    GHashTable *redeclared; /* what hidden code seems to declare, fields among it */
    GHashTable *typedef_kinds; /* "integer" or "floating", by the last declaration seen */
    GPtrArray *memory, *lists, *arrays, *tables;
    GStringChunk *texts;
} Unit;

Unit *unit_new(void);
void unit_free(Unit *unit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Unit, unit_free)

/* These live as long as the unit. */
void *unit_alloc(Unit *unit, size_t size);
GPtrArray *unit_list(Unit *unit);
GArray *unit_array(Unit *unit, size_t element_size);
GHashTable *unit_table(Unit *unit, GHashFunc hash, GEqualFunc equal);
const char *unit_keep(Unit *unit, char *taken);
const char *unit_printf(Unit *unit, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Whether `word` is one of the space-separated `words`. */
bool is_one_of(const char *word, const char *words);

bool node_is(const Node *node, NodeKind kind, const char *ops);
bool node_is_loop(const Node *node);
bool node_contains(const Node *outer, const Node *inner); /* a node contains itself */
/* Whether they are the same expression in every build. */
bool node_equal(const Node *a, const Node *b);
unsigned node_line(const Node *node);
/* The innermost loop that repeats it, or NULL. A for loop does not repeat its first clause. */
const Node *node_loop(const Node *node);
/* Whether it stands for a variable, for memory, or for a part of either. */
bool node_is_place(const Node *node);
/* The place that this one is a field, lanes or an element of; NULL when a pointer leads to it. */
const Node *node_whole(const Node *place);
/* Whether its value is taken, as opposed to its address, a part of it, or its place to write. */
bool node_is_value(const Node *node);
bool type_is_arithmetic(const Type *type);
bool type_is_vector(const Type *type);
bool type_is_pointer(const Type *type); /* or an array, which turns into one */
