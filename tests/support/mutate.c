#include "support/mutate.h"

#include <string.h>

char *mutate(GRand *random, const char *text)
{
    static const char MARKS[] = "0123456789 \n\t:;,.*-[]{}()<>\"$@%!/";
    const gint32 length = (gint32)strlen(text);
    GString *damaged = g_string_new(text);
    for (gint32 edits = g_rand_int_range(random, 1, 5); edits > 0 && damaged->len > 0; edits--) {
        const gint32 at = g_rand_int_range(random, 0, (gint32)damaged->len);
        const gint32 from = g_rand_int_range(random, 0, length),
                     size = g_rand_int_range(random, 1, 40);
        const gint32 kind = g_rand_int_range(random, 0, 3);
        if (kind == 0)
            g_string_erase(damaged, at, MIN(size, (gint32)damaged->len - at));
        else if (kind == 1)
            g_string_insert_len(damaged, at, text + from, MIN(size, length - from));
        else
            damaged->str[at] = MARKS[(size_t)from % strlen(MARKS)];
    }
    return g_string_free(damaged, FALSE);
}
