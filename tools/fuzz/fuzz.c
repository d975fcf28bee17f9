/* libFuzzer's entry for everything that parses text from outside. CLPROBE_FUZZ names the parser:
 * probe, run or listing. */
#include <stdint.h>
#include <stdlib.h>

#include "base/text.h"
#include "code/analysis/work.h"
#include "code/readers/intel_resources.h"
#include "code/readers/reader.h"
#include "launch/merge.h"
#include "probe/include.h"
#include "probe/probe.h"
#include "report/report.h"
#include "run/file.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size); /* NOLINT: libFuzzer's name */

static char *read_header(const char *path, void *, GError **)
{
    return g_str_has_suffix(path, ".h") ? g_strdup("#pragma once\n#include \"b.h\"\n") : NULL;
}

static void fuzz_probe(const char *text)
{
    g_autoptr(SourceCache) cache = source_cache_new(read_header, NULL);
    g_autoptr(ProbeFile) file = probe_file_new("p", "/p.cl", text, cache, NULL);
    g_autoptr(GPtrArray) probes = g_ptr_array_new_with_free_func((GDestroyNotify)probe_free);
    g_autoptr(GError) error = NULL;
    if (!file || !probe_file_expand(file, (const char *const[]){"", NULL}, probes, &error))
        return;
    g_autoptr(GPtrArray) launches = g_ptr_array_new_with_free_func((GDestroyNotify)launch_free);
    g_ptr_array_add(launches, probe_launch(probes->pdata[0], "", NULL));
    if (merge_allows(launches->pdata[0]))
        g_free(merge_sources(launches));
}

static void fuzz_run(const char *text)
{
    const RunFilter filter = {(const char *const[]){"*", NULL}, true, "p"};
    g_autoptr(GError) error = NULL;
    g_autoptr(Run) run = run_part_from_text("run", text, &filter, &error);
    if (!run)
        return;
    g_autoptr(GPtrArray) runs = g_ptr_array_new();
    g_ptr_array_add(runs, run);
    g_autoptr(Index) index = index_of_runs(runs);
    for (Format format = 0; format <= FORMAT_HTML; format++)
        g_free(report_comparison(index, &(Style){.format = format}));
}

static void fuzz_listing(const char *text)
{
    Listing *(*const readers[])(const char *) = {read_ptx, read_sass, read_amdgcn, read_gen};
    for (size_t i = 0; i < G_N_ELEMENTS(readers); i++) {
        g_autoptr(Compiled) compiled = compiled_new(readers[i](text), text);
        Listing *listing = compiled->listing;
        if (listing->kernels->len == 0)
            continue;
        intel_read_tokens(listing, text);
        intel_read_info(listing, text);
        g_autoptr(Cell) cell = cell_new("p", "", SHAPE_PARALLEL, EVIDENCE_CODE);
        for (Role role = 0; role < ROLE_CONTROL; role++)
            cell->variants[role].kernel = g_strdup(
                ((ListedKernel *)listing->kernels->pdata[role % listing->kernels->len])->name);
        work_record((const Compiled *[]){compiled, compiled, NULL}, true, cell);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) /* NOLINT */
{
    static const char *const names[] = {"probe", "run", "listing", NULL};
    static void (*const parsers[])(const char *) = {fuzz_probe, fuzz_run, fuzz_listing};
    const char *name = g_getenv("CLPROBE_FUZZ");
    const int parser = text_index(names, name ? name : "");
    if (parser < 0)
        abort();
    g_autofree char *text = text_from_bytes("input", (const char *)bytes, size, NULL);
    if (text)
        parsers[parser](text);
    return 0;
}
