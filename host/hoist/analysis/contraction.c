#include "hoist/analysis/contraction.h"

#include <string.h>

/* The text may be the string of a _Pragma, or a word that a macro makes one of. */
static bool sets_contraction(const Unit *unit, const char *previous, const char *text,
                             GHashTable *seen)
{
    if (strstr(text, "FP_CONTRACT") || strstr(text, "fp contract") ||
        (is_one_of(previous, "fp") && is_one_of(text, "contract")))
        return true;
    const GPtrArray *body = g_hash_table_lookup(unit->bodies, text);
    if (!body || !g_hash_table_add(seen, GSIZE_TO_POINTER(body)))
        return false;
    for (guint i = 0; i < body->len; i++)
        if (sets_contraction(unit, i ? body->pdata[i - 1] : NULL, body->pdata[i], seen))
            return true;
    return false;
}

bool contraction_is_set_by(const Unit *unit, const File *file, int at)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    return file->tokens[at].kind != TOKEN_COMMENT &&
           sets_contraction(unit, at ? file->tokens[at - 1].text : NULL, file->tokens[at].text,
                            seen);
}
