#include "code/readers/intel_resources.h"

#include <string.h>

#include "base/text.h"
#include "code/readers/gen_usage.h"
#include "code/readers/reader.h"

/* Patch tokens, and the 32-bit words of their bodies, as patch_list.h of Intel's compiler has them.
 */
enum { SCRATCH_TOKEN = 18, SCRATCH_WORD = 1 };
enum { LOCAL_TOKEN = 15, LOCAL_WORD = 1 };
enum { ENVIRONMENT_TOKEN = 23, WIDTH_WORD = 3 };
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
    if (kernel && kernel->resources.scratch_bytes == UNKNOWN)
        kernel->resources.scratch_bytes = kernel->resources.local_bytes = 0;
    return kernel;
}

/* Scratch space holds a thread's private arrays and then its spills. Its size is rounded up to a
 * power of two, so only the listing shows where the spills begin and end. */
static void divide_scratch(const Listing *listing, bool sizes_given)
{
    for (guint i = 0; i < listing->kernels->len; i++) {
        ListedKernel *kernel = listing->kernels->pdata[i];
        Resources *resources = &kernel->resources;
        if (resources->scratch_bytes == UNKNOWN || resources->simd_width <= 0)
            continue;
        const Spills spills = gen_spills(listing, kernel);
        const bool unused = resources->scratch_bytes == 0;
        /* A version that gives one of the two sizes leaves out only zeros. */
        if (sizes_given) {
            resources->spill_bytes = MAX(resources->spill_bytes, 0);
            resources->private_bytes = MAX(resources->private_bytes, 0);
        }
        if (resources->spill_bytes == UNKNOWN && (unused || spills.bytes > 0 || !spills.hidden))
            resources->spill_bytes = spills.bytes;
        if (resources->private_bytes == UNKNOWN && (unused || spills.bytes > 0))
            resources->private_bytes = spills.start / resources->simd_width;
    }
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
            kernel->resources.scratch_bytes += word_of(bytes, SCRATCH_WORD);
        else if (token == PRIVATE_TOKEN && word_of(bytes, PRIVATE_WORD) > 0)
            kernel->resources.private_bytes = word_of(bytes, PRIVATE_WORD);
        else if (token == LOCAL_TOKEN)
            kernel->resources.local_bytes = word_of(bytes, LOCAL_WORD);
        else if (token == ENVIRONMENT_TOKEN)
            kernel->resources.simd_width = word_of(bytes, WIDTH_WORD);
    }
    divide_scratch(listing, false);
}

/* private_size is for a whole thread, and a global buffer's size for one work-item. */
void intel_read_info(Listing *listing, const char *text)
{
    g_auto(GStrv) lines = reader_lines(text);
    Resources *resources = NULL;
    gint64 private_size = 0, size = 0;
    const char *buffer = ""; /* the type of the one that the next size is of */
    for (char **line = lines; *line && !g_str_equal(*line, "kernels_misc_info:"); line++) {
        if (g_str_has_prefix(*line, "- name: ")) {
            ListedKernel *kernel = begin_kernel(listing, *line + strlen("- name: "));
            resources = kernel ? &kernel->resources : NULL;
            private_size = 0;
        }
        if (!resources)
            continue;
        reader_figure(*line, "eu_thread_count:", &resources->occupancy);
        reader_figure(*line, "simd_size:", &resources->simd_width);
        reader_figure(*line, "slm_size:", &resources->local_bytes);
        reader_figure(*line, "spill_size:", &resources->spill_bytes);
        reader_figure(*line, "private_size:", &private_size);
        if (private_size > 0 && resources->simd_width > 0)
            resources->private_bytes = private_size / resources->simd_width;
        if (g_str_has_prefix(*line, "- type: "))
            buffer = *line + strlen("- type: ");
        if (!reader_figure(*line, "size:", &size))
            continue;
        if (g_str_equal(buffer, "scratch"))
            resources->scratch_bytes += size;
        else if (g_str_equal(buffer, "global") && private_size == 0)
            resources->private_bytes = size;
        buffer = "";
    }
    divide_scratch(listing, strstr(text, "spill_size:") || strstr(text, "private_size:"));
}
