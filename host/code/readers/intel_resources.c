#include "code/readers/intel_resources.h"

#include <string.h>

#include "base/text.h"
#include "code/readers/reader.h"
#include "run/record.h"

/* Patch tokens, and the 32-bit words of their bodies, as patch_list.h of Intel's compiler has them.
 */
enum { SCRATCH_TOKEN = 18, SCRATCH_WORD = 1 };
enum { ENVIRONMENT_TOKEN = 23, REGISTERS_WORD = 20 };
enum { PRIVATE_TOKEN = 38, PRIVATE_WORD = 3 };

/* `bytes` is a list such as "b0 4 0 0", lowest first. */
static gint64 word_of(const char *bytes, guint index)
{
    g_auto(GStrv) words = text_words(bytes, " ");
    guint32 value = 0;
    for (guint i = 4 * index + 4; g_strv_length(words) >= 4 * index + 4 && i-- > 4 * index;)
        value = value << 8 | (guint8)g_ascii_strtoull(words[i], NULL, 16);
    return value;
}

/* Memory that a kernel does not use is not mentioned. */
static ListedKernel *begin_kernel(Listing *listing, const char *name)
{
    ListedKernel *kernel = listing_kernel(listing, name);
    if (kernel && kernel->resources.spill_bytes == UNKNOWN)
        kernel->resources.spill_bytes = kernel->resources.private_bytes = 0;
    return kernel;
}

void intel_read_tokens(Listing *listing, const char *text)
{
    g_auto(GStrv) lines = reader_lines(text);
    ListedKernel *kernel = NULL;
    gint64 token = 0;
    for (char **line = lines; *line; line++) {

        reader_figure(*line, "4 Token ", &token);
        if (g_str_has_prefix(*line, "KernelName "))
            kernel = begin_kernel(listing, *line + strlen("KernelName "));
        if (!kernel || !g_str_has_prefix(*line, "Hex "))
            continue;
        const char *bytes = *line + strlen("Hex ");
        if (token == SCRATCH_TOKEN)
            kernel->resources.spill_bytes = word_of(bytes, SCRATCH_WORD);
        else if (token == PRIVATE_TOKEN)
            kernel->resources.private_bytes = word_of(bytes, PRIVATE_WORD);
        else if (token == ENVIRONMENT_TOKEN)
            kernel->resources.registers = word_of(bytes, REGISTERS_WORD);
    }
}

void intel_read_info(Listing *listing, const char *text)
{
    g_auto(GStrv) lines = reader_lines(text);
    ListedKernel *kernel = NULL;
    gint64 *sized = NULL; /* what the next size is of */
    for (char **line = lines; *line; line++) {
        if (g_str_has_prefix(*line, "- name: "))
            kernel = begin_kernel(listing, *line + strlen("- name: "));
        if (!kernel)
            continue;
        reader_figure(*line, "grf_count:", &kernel->resources.registers);
        if (sized)
            reader_figure(*line, "size:", sized);
        sized = g_str_equal(*line, "usage: private_space") ? &kernel->resources.private_bytes
                : g_str_has_prefix(*line, "usage: ")       ? &kernel->resources.spill_bytes
                                                           : NULL;
    }
}
