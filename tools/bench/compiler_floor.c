/* What `clprobe inspect` is held to, over one part of the catalogue or of the named files.
 * Usage: compiler-floor time|compare amd|intel CHIP PART PARTS [FILE|FOLDER...]
 *
 * `time` has the vendor's compiler make each program's binary, and does nothing else. `compare`
 * also disassembles that, and names each kernel whose code or figures differ from those that
 * `inspect` gets with line information. */
#include <stdlib.h>

#include "code/compilers/backend.h"
#include "probe/catalogue.h"

/* An assembler and a disassembler spell operands differently, and pad the code. */
static char *summary_of(const Listing *listing, const char *name)
{
    const ListedKernel *kernel = listing_kernel(listing, name);
    if (!kernel)
        return g_strdup("absent");
    const Resources *own = &kernel->resources;
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%d %d %d %d %d", (int)own->registers, (int)own->spill_bytes,
                    (int)own->private_bytes, (int)own->local_bytes, (int)own->simd_width);
    const Span extent = listing_extent(listing, kernel);
    gsize whole = 0;
    for (guint i = extent.first; i < extent.first + extent.count; i++) {
        const Instruction *instruction = listing_at(listing, i);
        if (instruction->operation != OP_FREE)
            g_string_append_printf(text, " %s", instruction->opcode);
        /* A function that is no kernel may follow. */
        if (instruction->flow == FLOW_END && !g_str_has_prefix(instruction->opcode, "s_setpc"))
            whole = text->len;
    }
    return g_string_free(g_string_truncate(text, whole), FALSE);
}

static bool compare(const Backend *backend, void *compiler, const Launch *launch,
                    const char *source, GBytes *binary)
{
    g_autoptr(Listing) bare = backend->disassemble(compiler, binary, NULL);
    g_autoptr(Listing) placed =
        backend->compile(compiler, source, launch->variants[0].options, true, NULL);
    bool all_same = bare && placed;
    for (guint i = 0; bare && placed && i < placed->kernels->len; i++) {
        const char *name = ((const ListedKernel *)placed->kernels->pdata[i])->name;
        g_autofree char *first = summary_of(bare, name), *second = summary_of(placed, name);
        g_print("%s %s/%s\n", g_str_equal(first, second) ? "same" : "DIFFERENT", launch->name,
                name);
        all_same &= g_str_equal(first, second);
    }
    return all_same;
}

int main(int argc, char **argv)
{
    enum { MODE = 1, VENDOR, CHIP, PART, PARTS, FILES };
    guint64 part = 0, parts = 0;
    if (argc < FILES || !g_ascii_string_to_unsigned(argv[PART], 10, 0, 1024, &part, NULL) ||
        !g_ascii_string_to_unsigned(argv[PARTS], 10, 1, 1024, &parts, NULL)) {
        g_printerr("usage: compiler-floor time|compare amd|intel CHIP PART PARTS [FILE...]\n");
        return EXIT_FAILURE;
    }
    const Backend *backend =
        g_str_equal(argv[VENDOR], amd_backend.vendor) ? &amd_backend : &intel_backend;
    g_autoptr(GError) error = NULL;
    g_autoptr(Device) device = device_new();
    g_autoptr(GPtrArray) probes =
        argc > FILES ? catalogue_from_files((const char *const *)argv + FILES, NULL, &error)
                     : catalogue_builtin(&error);
    void *compiler = probes ? backend->open(argv[CHIP], device, &error) : NULL;
    if (!compiler) {
        g_printerr("%s\n", error->message);
        return EXIT_FAILURE;
    }
    bool same = true;
    for (guint64 i = part; i < probes->len; i += parts) {
        g_autoptr(Launch) launch = probe_launch(probes->pdata[i], "", NULL);
        g_autofree char *source = variant_source(launch, &launch->variants[0]);
        g_autoptr(GBytes) binary =
            backend->build(compiler, source, launch->variants[0].options, NULL);
        if (binary && g_str_equal(argv[MODE], "compare"))
            same &= compare(backend, compiler, launch, source, binary);
    }
    backend->close(compiler);
    return same ? EXIT_SUCCESS : EXIT_FAILURE;
}
