/* hazards KERNELS [SEED]: has hoist rewrite that many generated kernels, and runs each before and
 * after on several inputs. It fails when a patch changes an output or adds a bad access, and then
 * leaves before.cl and after.cl in the working folder. Run it under `oclgrind`. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/source_requests.h"
#include "hoist/find.h"
#include "trial.h"

enum { KERNELS_A_FILE = 25, RUNS = 6, OVERLAP_EVERY = 4 };

typedef struct {
    guint kernels, changed, runs, invalid, refused, failures;
    guint applied[KIND_UNROLL + 1];
} Tally;

/* The controls are no patch, but must keep the results just the same. */
typedef enum { PATCH_ALL, PATCH_SOME, PATCH_UNTIMED, PATCH_CONTROLS } Patch;

static char *patched(const Found *found, Patch patch, GRand *random, GHashTable *changed,
                     Tally *tally)
{
    g_autoptr(GPtrArray) edits = g_ptr_array_new();
    g_autoptr(GHashTable) controlled = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < found->findings->len; i++) {
        const Finding *finding = found->findings->pdata[i];
        tally->refused += finding->refusal && patch == PATCH_ALL;
        if (finding->refusal && strstr(finding->refusal, "would not compile")) {
            printf("line %d: %s\n", (int)finding->line, finding->refusal);
            tally->failures++;
        }
        if (patch == PATCH_CONTROLS && !g_hash_table_contains(controlled, finding->function) &&
            finding->control->len > 0 && g_rand_boolean(random)) {
            edits_merge(edits, finding->control);
            g_hash_table_add(controlled, finding->function);
        }
        if (finding->refusal || patch == PATCH_CONTROLS ||
            (patch == PATCH_SOME && g_rand_boolean(random)) ||
            (patch == PATCH_UNTIMED && finding->assumes_restrict) ||
            !edits_merge(edits, finding->edits))
            continue;
        tally->applied[finding->kind]++;
        if (finding->kind < KIND_UNROLL && finding->kind != KIND_RESTRICT)
            g_hash_table_add(changed, g_strdup(finding->function));
    }
    const FileFound *file = found->files->pdata[0];
    g_autoptr(GHashTable) originals = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(originals, file->path, file->text);
    g_autoptr(GHashTable) texts = edits_apply(edits, originals);
    return g_strdup(g_hash_table_lookup(texts, file->path));
}

/* hoist is told which kernels are launched with p and q the same. What assumes nothing must bear
 * that in any kernel. */
static bool behaves_alike(cl_program before, cl_program after, guint number, Patch patch,
                          GRand *random, Tally *tally)
{
    g_autofree char *kernel = g_strdup_printf("hazard%u", number);
    for (int run = 0; run < RUNS; run++) {
        const bool overlaps = run % 2 && (patch == PATCH_UNTIMED || number % OVERLAP_EVERY == 0);
        Arguments old = arguments_new(random, overlaps), new = old;
        if (!trial_run(before, kernel, &old)) {
            tally->invalid++;
            continue;
        }
        tally->runs++;
        const bool is_clean = trial_run(after, kernel, &new);
        if (is_clean && memcmp(old.written, new.written, sizeof old.written) == 0)
            continue;
        printf("%s %s with n=%d m=%d k=%u d=%u%s\n", kernel,
               is_clean ? "changes its output" : "makes a bad access", old.n, old.m, old.k, old.d,
               overlaps ? " and q the same as p" : "");
        return false;
    }
    return true;
}

static Found *find(bool will_judge, guint count)
{
    g_autoptr(GArray) overlaps = g_array_new(FALSE, FALSE, sizeof(Overlap));
    g_autoptr(GStringChunk) names = g_string_chunk_new(256);
    for (guint i = 0; will_judge && i < count; i += OVERLAP_EVERY) {
        g_autofree char *name = g_strdup_printf("hazard%u", i);
        g_array_append_vals(overlaps, &(Overlap){g_string_chunk_insert(names, name), 1, 2}, 1);
    }
    g_autoptr(GError) error = NULL;
    Found *found = hoist_find(&(SourceFile){.path = "before.cl"}, overlaps, will_judge, &error);
    if (!found) {
        g_printerr("%s\n", error->message);
        exit(2);
    }
    return found;
}

static void try_file(guint32 seed, guint count, Tally *tally)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autofree char *source = generate_kernels(random, count);
    g_file_set_contents("before.cl", source, -1, NULL);
    const char *options = seed % 4 < 2 ? "-D" DRIVER_MACRO : "";
    const Patch patches[] = {PATCH_ALL, seed % 2        ? PATCH_UNTIMED
                                        : seed % 8 == 2 ? PATCH_CONTROLS
                                                        : PATCH_SOME};
    g_autoptr(Found) judged = find(true, count);
    g_autoptr(Found) untimed = patches[1] == PATCH_UNTIMED ? find(false, count) : NULL;
    g_autoptr(GHashTable) changed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    cl_program before = trial_build(source, options);
    for (size_t i = 0; i < G_N_ELEMENTS(patches) && tally->failures == 0; i++) {
        g_autofree char *text = patched(patches[i] == PATCH_UNTIMED ? untimed : judged, patches[i],
                                        random, changed, tally);
        if (!text)
            continue;
        g_file_set_contents("after.cl", text, -1, NULL);
        cl_program after = trial_build(text, options);
        for (guint number = 0; number < count; number++)
            tally->failures += !behaves_alike(before, after, number, patches[i], random, tally);
        clReleaseProgram(after);
    }
    clReleaseProgram(before);
    tally->kernels += count;
    tally->changed += g_hash_table_size(changed);
    if (tally->failures)
        printf("with the seed %u and the options '%s'\n", seed, options);
}

static void print_tally(const Tally *tally)
{
    printf("%u kernels, %u functions changed, %u runs compared, %u invalid, %u refused;",
           tally->kernels, tally->changed, tally->runs, tally->invalid, tally->refused);
    for (int kind = 0; kind <= KIND_UNROLL; kind++)
        if (tally->applied[kind])
            printf(" %s %u", finding_kind_names[kind], tally->applied[kind]);
    printf("\n");
    fflush(stdout);
}

int main(int argc, char **argv)
{
    if (argc > 1 && strcmp(argv[1], SOURCE_ARGUMENT) == 0)
        return source_serve(source_requests);
    guint64 count = 0, seed = 1;
    if (argc < 2 || !g_ascii_string_to_unsigned(argv[1], 10, 1, G_MAXINT32, &count, NULL) ||
        (argc > 2 && !g_ascii_string_to_unsigned(argv[2], 10, 0, G_MAXINT32, &seed, NULL))) {
        g_printerr("usage: oclgrind hazards KERNELS [SEED]\n");
        return 2;
    }
    /* libclang must not meet Oclgrind's own LLVM. */
    g_unsetenv("LD_PRELOAD");
    trial_begin("oclgrind.log");
    Tally tally = {};
    while (tally.kernels < count && tally.failures == 0) {
        try_file((guint32)seed++, MIN(KERNELS_A_FILE, (guint)count - tally.kernels), &tally);
        print_tally(&tally);
    }
    return tally.failures > 0;
}
