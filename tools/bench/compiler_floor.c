/* The vendor compiler's own time over one part of the catalogue, for `clprobe inspect` to be held
 * to. Usage: compiler-floor amd|intel CHIP PART PARTS. */
#include <stdlib.h>

#include "code/compilers/backend.h"
#include "code/compilers/tool.h"
#include "probe/catalogue.h"

/* It does not disassemble, which is clprobe's need and not the compiler's. */
static void run_ocloc(const char *chip, const char *source, const char *options)
{
    g_autoptr(ToolFolder) folder = tool_folder_new("probe.cl", source, -1, NULL);
    g_autofree char *ocloc = g_find_program_in_path("ocloc");
    g_free(tool_run((const char *const[]){ocloc, "compile", "-file", "probe.cl", "-device", chip,
                                          *options ? "-options" : NULL, options, NULL},
                    folder, NULL));
}

int main(int argc, char **argv)
{
    guint64 part = 0, parts = 0;
    if (argc != 5 || !g_ascii_string_to_unsigned(argv[3], 10, 0, 1024, &part, NULL) ||
        !g_ascii_string_to_unsigned(argv[4], 10, 1, 1024, &parts, NULL)) {
        g_printerr("usage: compiler-floor amd|intel CHIP PART PARTS\n");
        return EXIT_FAILURE;
    }
    g_autoptr(Device) device = device_new();
    const bool is_amd = g_str_equal(argv[1], amd_backend.vendor);
    void *amd = is_amd ? amd_backend.open(argv[2], device, NULL) : NULL;
    g_autoptr(GPtrArray) probes = catalogue_builtin(NULL);
    for (guint64 i = part; i < probes->len && (amd || !is_amd); i += parts) {
        g_autoptr(Launch) launch = probe_launch(probes->pdata[i], "", NULL);
        g_autofree char *source = variant_source(launch, &launch->variants[0]);
        const char *options = launch->variants[0].options;
        Listing *listing = amd ? amd_backend.compile(amd, source, options, NULL) : NULL;
        if (listing)
            listing_free(listing);
        if (!amd)
            run_ocloc(argv[2], source, options);
    }
    return amd || !is_amd ? EXIT_SUCCESS : EXIT_FAILURE;
}
