#include "hoist/rewrites/naming.h"

#include <string.h>

#include "hoist/analysis/builtins.h"
#include "hoist/analysis/roots.h"
#include "hoist/analysis/tokens.h"
#include "hoist/analysis/type_words.h"

enum { NAME_LIMIT = 24 };

static bool is_type_name(const char *word)
{
    return word_is_type_or_conversion(word) || word_is_qualifier(word);
}

static void append_words(GString *name, Span span, int limit)
{
    const char *previous = "";
    for (int at = span.first; span.file && at <= span.last && limit > 0; at++) {
        const Token *token = &span.file->tokens[at];
        const bool is_index = token->kind == TOKEN_LITERAL && token_is(span.file, at - 1, "[") &&
                              name->len && !token->text[strspn(token->text, "0123456789")];
        if ((token->kind != TOKEN_WORD && !is_index) || is_type_name(token->text) ||
            strcmp(token->text, previous) == 0)
            continue;
        const char *word = token->text + strspn(token->text, "_");
        if (name->len && name->len + strlen(word) > NAME_LIMIT)
            break;
        const bool is_macro = token->through >= 0 && !strpbrk(word, "abcdefghijklmnopqrstuvwxyz");
        g_autofree char *lower = is_macro ? g_ascii_strdown(word, -1) : g_strdup(word);
        g_string_append_printf(name, "%s%s", name->len ? "_" : "", lower);
        previous = token->text;
        /* A macro's name says it all. */
        limit = is_macro && token->through > at ? 0 : limit - 1;
    }
}

const char *name_for(Unit *unit, const Node *node)
{
    static const char *const joints[][2] = {
        {"+", "plus"}, {"-", "minus"}, {"*", "times"}, {"/", "over"}, {"%", "mod"}};
    GString *name = g_string_new(NULL);
    const char *joint = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(joints); i++)
        joint = node_is(node, NODE_BINARY, joints[i][0]) ? joints[i][1] : joint;
    if (joint && node->children[0]->count == 0 && node->children[1]->count == 0 &&
        node->children[0]->variable && node->children[1]->variable)
        g_string_printf(name, "%s_%s_%s", node->children[0]->variable->name, joint,
                        node->children[1]->variable->name);
    else
        append_words(name, node->extent, node->kind == NODE_SUBSCRIPT ? 2 : 3);
    if (name->len == 0 || g_ascii_isdigit(name->str[0]))
        g_string_assign(name, "value");
    return unit_keep(unit, g_string_free(name, FALSE));
}

static bool is_taken_everywhere(const Unit *unit, const char *name)
{
    return g_hash_table_contains(unit->macros, name) ||
           g_hash_table_contains(unit->global_names, name) ||
           g_hash_table_contains(unit->open_names, name);
}

static bool is_written_in(Span span, const char *name)
{
    for (int at = span.first; at <= span.last; at++)
        if (strcmp(span.file->tokens[at].text, name) == 0)
            return true;
    return false;
}

static bool is_built_in(const char *name)
{
    return builtin_named(name).is_known || is_type_name(name);
}

static bool is_taken(const Context *context, const Function *function, const char *name)
{
    const Unit *unit = context->unit;
    if (is_taken_everywhere(unit, name) || is_built_in(name) ||
        is_one_of(name, "auto break case continue default do else enum extern for goto if kernel "
                        "pipe register return sizeof struct switch typedef union uniform void "
                        "volatile while class new delete this template"))
        return true;
    for (guint i = 0; i < unit->functions->len; i++) {
        const Function *other = unit->functions->pdata[i];
        if (function && other != function)
            continue;
        for (guint v = 0; v < other->variables->len; v++)
            if (strcmp(((const Variable *)other->variables->pdata[v])->name, name) == 0)
                return true;
        if (other->extent.file && is_written_in(other->extent, name))
            return true;
    }
    return false;
}

const char *name_fresh(Context *context, const Function *function, const char *wish)
{
    Unit *unit = context->unit;
    const char *stem =
        is_taken(context, function, wish) ? unit_printf(unit, "%s_value", wish) : wish;
    /* No ending frees a name that starts as a family of built-ins does, such as atom_count. */
    if (is_built_in(stem))
        stem = unit_printf(unit, "value_%s", wish);
    for (int number = 1;; number++) {
        const char *name = number == 1 ? stem : unit_printf(unit, "%s%d", stem, number);
        const char *key = unit_printf(unit, "%s %s", function ? function->name : "", name);
        if (!is_taken(context, function, name) &&
            !g_hash_table_contains(context->names, unit_printf(unit, " %s", name)) &&
            g_hash_table_add(context->names, GSIZE_TO_POINTER(key)))
            return name;
    }
}

bool name_is_unique(const Context *context, const Function *function, const Node *scope,
                    const Variable *variable)
{
    for (guint i = 0; i < function->parameters; i++)
        if (strcmp(((const Variable *)function->variables->pdata[i])->name, variable->name) == 0)
            return false;
    for (unsigned id = scope->id; id <= scope->last_id; id++) {
        const Node *node = function->nodes->pdata[id];
        if (node_is(node, NODE_CALL, variable->name) ||
            (node->variable && node->variable != variable &&
             strcmp(node->variable->name, variable->name) == 0))
            return false;
    }
    /* The tree does not name enumerators and typedefs. */
    return !g_hash_table_contains(context->unit->macros, variable->name) &&
           !g_hash_table_contains(context->unit->type_names, variable->name);
}

static const char *word_of_variable(const Variable *variable)
{
    const Node *declarator = variable->declarator;
    const Variable *first = declarator ? declarator->parent->children[0]->variable : variable;
    return first ? first->type_word : NULL;
}

/* The words that the operands of an expression are declared with. */
typedef struct {
    const Unit *unit;
    const Type *type;
    const char *word; /* of those that have its type */
    bool is_mixed;
    bool is_wide;        /* one has 64 bits even where size_t has 32 */
    const char *open;    /* one that may be another type in another build */
    const char *number;  /* a macro among them that an option may make a float */
    const char *retyped; /* one that may be of another kind there */
} Words;

static void note_word(Words *words, const char *word, const Type *type, bool names_type)
{
    if (word && word_is_builtin_type(word) && strcmp(word, "size_t") != 0)
        word = NULL;
    if (word && g_hash_table_contains(words->unit->retyped, word))
        words->retyped = word;
    const bool has_element = g_strcmp0(type->element, words->type->element) == 0;
    const bool is_whole = word && type_word_is_whole(words->unit, word);
    /* A macro that writes more than a type may be open for the sake of the rest. */
    GHashTable *open = is_whole ? words->unit->open_names : words->unit->open_types;
    if (word && g_hash_table_contains(open, word) &&
        (type->kind == words->type->kind || has_element))
        words->open = word;
    if (!has_element)
        return;
    if (!is_whole || !names_type || g_strcmp0(type->name, words->type->name) != 0 ||
        (words->word && strcmp(words->word, word) != 0))
        words->is_mixed = true;
    words->word = word ? word : words->word;
}

static const char *first_named(Span span, GHashTable *names)
{
    for (int at = span.first; span.file && at <= span.last; at++)
        if (g_hash_table_contains(names, span.file->tokens[at].text))
            return span.file->tokens[at].text;
    return NULL;
}

static void note_constant(Words *words, const Node *constant)
{
    const Span span = constant->extent;
    if (is_one_of(constant->type.name, "ulong") &&
        tokens_have(span.file, span.first, span.last + 1, "sizeof"))
        note_word(words, "size_t", &constant->type, true);
    else
        words->is_wide |= is_one_of(constant->type.name, "ulong");
    if (!words->number && words->type->kind == TYPE_INTEGER)
        words->number = first_named(constant->extent, words->unit->defaults);
}

static const char *word_of_result(const Node *call)
{
    if (call->callee)
        return call->type_word;
    return is_one_of(call->type.name, "ulong") ? "size_t" : NULL;
}

/* An open type in a cast's brackets, or in the macro that writes a cast or a conversion. */
static const char *open_word_of_cast(const Unit *unit, const Node *cast)
{
    Span head = cast->extent;
    head.last = head.file ? MAX(head.first, head.file->tokens[head.first].partner) : head.first;
    return first_named(head, unit->open_types);
}

static const char *word_of_cast(const Node *cast)
{
    const Span span = cast->extent;
    const bool is_written = token_is(span.file, span.first, "(") &&
                            span.file->tokens[span.first].partner == span.first + 2;
    return is_written ? span.file->tokens[span.first + 1].text : cast->type_word;
}

/* The word of the variable, the field, the helper or the cast that a place or a pointer comes from.
 */
static void note_origin(Words *words, const Node *node)
{
    const Node *base = node;
    bool names_type = true;
    while (base->count > 0 && !base->type_word && base->kind != NODE_CAST &&
           base->kind != NODE_CALL) {
        const Node *pointer = pointer_operand(base);
        /* Lanes have another type than the word names. */
        names_type &= pointer || type_is_pointer(&base->type);
        base = pointer ? pointer : base->children[0];
    }
    const char *word = base->variable ? word_of_variable(base->variable) : base->type_word;
    if (!word && base->kind == NODE_CAST)
        note_word(words, open_word_of_cast(words->unit, base), &node->type, false);
    else
        note_word(words, word, &node->type, names_type);
}

static void gather_words(Words *words, const Node *node)
{
    words->is_wide |= is_one_of(node->type.name, "long") ||
                      (node->kind == NODE_CALL && g_str_has_prefix(node->op, "convert_ulong"));
    if (node_is_place(node) || type_is_pointer(&node->type)) {
        note_origin(words, node);
    } else if (node->kind == NODE_CAST) {
        const char *word = word_of_cast(node);
        note_word(words, word ? word : open_word_of_cast(words->unit, node), &node->type, word);
    } else if (node->kind == NODE_CALL && g_str_has_prefix(node->op, "convert_")) {
        const char *word = open_word_of_cast(words->unit, node);
        if (word)
            note_word(words, word, &node->type, false);
    } else if (node->kind == NODE_CALL && (node->callee || g_str_has_prefix(node->op, "get_"))) {
        note_word(words, word_of_result(node), &node->type, true);
    } else if (node->kind == NODE_CONSTANT) {
        note_constant(words, node);
    } else if (!node_is(node, NODE_BINARY, "< > <= >= == != && ||")) {
        const unsigned count = node_is(node, NODE_BINARY, "<< >>") ? 1 : node->count;
        for (unsigned i = node->kind == NODE_CHOICE; i < count; i++)
            gather_words(words, node->children[i]);
    }
}

/* Whether every build that has the function needs doubles. */
static bool names_double(const Unit *unit, const Function *function)
{
    const Span own = function->has_conditional ? (Span){} : function->extent;
    for (guint i = 0; i < unit->files->len; i++) {
        const File *file = unit->files->pdata[i];
        for (int at = 0; at < file->count; at++)
            if (!file->tokens[at].skipped && file->tokens[at].directive < 0 &&
                (!file->tokens[at].open ||
                 (file == own.file && own.first <= at && at <= own.last)) &&
                token_is(file, at, "double double2 double3 double4 double8 double16"))
                return true;
    }
    return false;
}

static const char *refuse_open_type(Draft *draft, const char *word)
{
    draft_refuse(draft, "its type depends on %s, which another build may define otherwise", word);
    return NULL;
}

static const char *choose_type(Draft *draft, const Words *words)
{
    const Unit *unit = draft->context->unit;
    const char *word = words->is_mixed ? NULL : words->word;
    if (word && !g_hash_table_contains(unit->macros, word) &&
        !g_hash_table_contains(unit->global_names, word))
        word = NULL;
    if (words->open && g_strcmp0(word, words->open) != 0)
        return refuse_open_type(draft, words->open);
    if (words->is_wide && is_one_of(word, "size_t"))
        return refuse_open_type(draft, word);
    /* A device without doubles takes 0.5 as a float, but not the word. */
    if (!word && is_one_of(words->type->element, "double") &&
        !names_double(unit, draft->context->function)) {
        draft_refuse(draft,
                     "its variable would be a double, which some devices lack; write 0.5f for 0.5");
        return NULL;
    }
    return word ? word : words->type->name;
}

/* One declared under #if may have another type in the other branch. */
static bool has_one_type(Draft *draft, const Variable *variable)
{
    const Span name = variable->name_span;
    const Function *function = draft->context->function;
    if (!name.file || !name.file->tokens[name.first].open || !function->has_conditional ||
        !variable->in_memory)
        return true;
    return draft_refuse(draft, "%s is declared under #if", variable->name);
}

static bool all_have_one_type(Draft *draft, const Node *node)
{
    const bool is_field =
        node->kind == NODE_MEMBER && !type_is_arithmetic(&node->children[0]->type);
    const bool is_table =
        node->variable && !node->variable->declarator && node->variable->parameter < 0;
    const char *name = is_field ? node->op + 1 : is_table ? node->variable->name : "";
    if (g_hash_table_contains(draft->context->unit->redeclared, name))
        return draft_refuse(draft, "%s is declared under #if", name);
    bool has = !node->variable || has_one_type(draft, node->variable);
    for (unsigned i = 0; has && i < node->count; i++)
        has = all_have_one_type(draft, node->children[i]);
    return has;
}

static bool is_index(const Node *node)
{
    while (node_is(node->parent, NODE_BINARY, "+ - *"))
        node = node->parent;
    return node->parent->kind == NODE_SUBSCRIPT || type_is_pointer(&node->type);
}

const char *type_for(Draft *draft, const Node *node)
{
    Words words = {draft->context->unit, .type = &node->type};
    gather_words(&words, node);
    const char *retyped =
        words.retyped ? words.retyped : first_named(node->extent, words.unit->retyped);
    if (retyped || (words.number && !is_index(node)))
        return refuse_open_type(draft, retyped ? retyped : words.number);
    return all_have_one_type(draft, node) ? choose_type(draft, &words) : NULL;
}

const char *type_fixed_for(Draft *draft, const Node *node)
{
    const char *type = type_for(draft, node);
    if (type && g_hash_table_contains(draft->context->unit->open_names, type))
        type = refuse_open_type(draft, type);
    return type;
}

const char *type_for_variable(Draft *draft, const Variable *variable)
{
    Words words = {draft->context->unit, .type = &variable->type};
    note_word(&words, word_of_variable(variable), &variable->type, true);
    return has_one_type(draft, variable) ? choose_type(draft, &words) : NULL;
}

bool type_is_open(const Unit *unit, const Variable *variable)
{
    Words words = {unit, .type = &variable->type};
    note_word(&words, word_of_variable(variable), &variable->type, true);
    return words.open;
}

const char *zero_of(Unit *unit, const Type *type, const char *name)
{
    return type_is_vector(type) ? unit_printf(unit, "(%s)0", name) : "0";
}
