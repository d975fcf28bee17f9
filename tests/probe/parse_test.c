/* Probe files: what they mean, how they are saved, and what is refused. */
#include "base/text.h"
#include "probe/catalogue.h"
#include "probe/include.h"
#include "support/cli.h"
#include "support/mutate.h"
#include "support/scripted.h"
#include "support/suite.h"

static const char SAMPLE[] = "/*!\n"
                             "about: Size $N // of $KIND.\n"
                             "sweep: KIND a b\n"
                             "sweep: N 8 16\n"
                             "hand: lifted\n"
                             "global: $N 2\n"
                             "requires: cl_khr_fp64\n"
                             "arg: a double2[$N*items] random 0 1\n"
                             "arg: c uint[4] values 1 2 3\n"
                             "arg: n uint trips\n"
                             "!*/\nkernel void plain();\n";

static GPtrArray *load(const char *text, GError **error)
{
    write_file("p.cl", text);
    return catalogue_from_files((const char *const[]){"p.cl", NULL}, NULL, error);
}

static const char *const spellings[][2] = {{"\n", "\n"},
                                           {"\n", "\r\n"},
                                           {"\n", "\r"},
                                           {"\n", " \n\n"},
                                           {"/*!", "\xEF\xBB\xBF/*!"},
                                           {": ", ":\t"},
                                           {"\narg", "\n * ARG"},
                                           {"random", "Random"},
                                           {"\narg", " // note: why\narg"},
                                           {"$N 2\n", "$N * 1 2\n"},
                                           {"1 2 3", "1, 2, 3"},
                                           {"uint trips", "uint\u00A0TRIPS"}};

START_TEST(a_file_means_the_same_however_it_was_saved)
{
    enter_sandbox();
    g_autoptr(GString) text = g_string_new(SAMPLE);
    g_string_replace(text, spellings[_i][0], spellings[_i][1], 0);
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) probes = load(text->str, &error);
    ck_assert_msg(probes, "%s", error ? error->message : "");
    ck_assert_uint_eq(probes->len, 4);
    const Probe *probe = probes->pdata[3];
    ck_assert_str_eq(probe->info->name, "p/b/16");
    ck_assert_str_eq(probe->info->about, "Size 16 // of b.");
    ck_assert_str_eq(probe->info->defines, "#define KIND b\n#define N 16\n");
    ck_assert_str_eq(probe->launch->variants[ROLE_HAND].kernel, "lifted");
    ck_assert(probe->launch->range.dimensions == 2 && probe->launch->range.global[0] == 16 &&
              probe->info->position == 16);
    ck_assert_uint_eq(arg_bytes(probe->launch->args->pdata[0], &probe->launch->range), 8192);
    ck_assert_uint_eq(((const Arg *)probe->launch->args->pdata[1])->values->len, 12);
    ck_assert_int_eq(launch_arg(probe->launch, 2)->fill, FILL_TRIPS);
}
END_TEST

static const char *const refusals[][2] = {
    {"colour: red", "p.cl:3: unknown key 'colour'"},
    {"about: again", "p.cl:3: the key 'about' is repeated; line 2"},
    {"just words", "p.cl:3: expected 'key: value'"},
    {"arg: a flaot[4] output", "p.cl:3: 'flaot' is not an OpenCL type"},
    {"arg: a uchar 256", "p.cl:3: '256' is not a value of type uchar"},
    {"arg: a float 1,5", "p.cl:3: '1,5' is not a value"},
    {"arg: a float[0] output", "p.cl:3: '0' is not a size"},
    {"arg: a float[4]", "p.cl:3: after the size comes"},
    {"arg: a int[4] random 5 1", "p.cl:3: "},
    {"arg: a double16[100000000] output", "p.cl:3: the buffers are past the limit"},
    {"arg: a int 1\narg: a int 2", "p.cl:4: the argument 'a' is repeated"},
    {"global: 10\nlocal: 4", "p.cl:4: the global size 10 is no multiple of 4"},
    {"global: 1 048 576", "p.cl:3: '1 048 576' could be one size or several"},
    {"global: 1,024", "p.cl:3: '1,024' could be one size or several"},
    {"global: 0x100", "p.cl:3: '0x100' could be one size or several"},
    {"arg: int n 3", "p.cl:3: an arg line is not written as in C"},
    {"arg: n int = 3", "p.cl:3: an arg line is not written as in C"},
    {"arg: n unsigned int 3", "p.cl:3: an arg line is not written as in C"},
    {"arg: __global float *in", "p.cl:3: an arg line is not written as in C"},
    {"arg: in float* random 0 1", "p.cl:3: an arg line is not written as in C"},
    {"arg: o int[4] output\nexpect: o file o.bin", "p.cl:4: cannot read o.bin"},
    {"global: 100000 100000", "p.cl:3: a launch has at most"},
    {"tolerance: lots", "p.cl:3: 'lots' is not a number"},
    {"sweep: N 1 1", "p.cl:3: the sweep value 1 is repeated"},
    {"sweep: N ../up", "p.cl:3: '../up' is not a sweep value"},
    {"sweep: A 1 2 3 4 5 6 7 8 9 10 11\nsweep: B 1 2 3 4 5 6 7 8 9 10\nsweep: C 1 2 3 4 5 6 7 8 9 "
     "10",
     "p.cl:5: the sweeps give more than the limit of 1024"},
};

START_TEST(a_fault_is_named_with_its_line)
{
    enter_sandbox();
    g_autofree char *text = g_strdup_printf("/*!\nabout: x\n%s\n!*/\n", refusals[_i][0]);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(load(text, &error));
    assert_holds(error->message, refusals[_i][1]);
}
END_TEST

START_TEST(what_is_no_probe_file_is_refused)
{
    set_scene("device\n");
    assert_shell("head -c 5000000 /dev/zero | tr '\\0' x >large.cl; iconv -t UTF-16 a.cl >wide.cl\n"
                 "printf '/*!\\nabout: x\\n*/' >open.cl; mkdir other; cp a.cl other",
                 "");
    expect(2, "larger than the limit of 4 MiB", "large.cl");
    expect(2, "save it as UTF-8", "wide.cl");
    expect(2, "open.cl:1: the header must end with !*/", "open.cl");
    expect(2, "would both be the probe 'a'", "a.cl", "other/a.cl");
}
END_TEST

START_TEST(damaged_files_give_probes_or_a_placed_error)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int accepted = 0;
    for (int i = 0; i < 3000; i++) {
        g_autofree char *text = mutate(random, SAMPLE);
        g_autoptr(SourceCache) cache = source_cache_new(source_read_from_disk, NULL);
        g_autoptr(ProbeFile) file = probe_file_new("p", "p.cl", text, cache, NULL);
        g_autoptr(GPtrArray) probes = g_ptr_array_new_with_free_func((GDestroyNotify)probe_free);
        g_autoptr(GError) error = NULL;
        if (probe_file_expand(file, (const char *const[]){"", NULL}, probes, &error))
            accepted += probes->len > 0;
        else
            ck_assert_msg(g_regex_match_simple("^p\\.cl:[1-9]", error->message, G_REGEX_RAW, 0),
                          "%s", error->message);
    }
    ck_assert(accepted > 100 && accepted < 2900);
}
END_TEST

START_TEST(a_comment_in_a_directive_hides_no_computed_include)
{
    static const char source[] =
        "/* a\n */ # /* b */ define NAME \"far.h\"\r\n#include/* c */NAME\n";
    ck_assert(include_is_computed(source));
    ck_assert(!include_is_computed("#include /* c */ \"near.h\"\n"));
    g_auto(GStrv) names = include_candidates(source, "");
    ck_assert(g_strv_equal((const char *const *)names, (const char *const[]){"far.h", NULL}));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_comment_in_a_directive_hides_no_computed_include);
    tcase_add_loop_test(tests, a_file_means_the_same_however_it_was_saved, 0,
                        (int)G_N_ELEMENTS(spellings));
    tcase_add_loop_test(tests, a_fault_is_named_with_its_line, 0, (int)G_N_ELEMENTS(refusals));
    tcase_add_test(tests, what_is_no_probe_file_is_refused);
    tcase_add_test(tests, damaged_files_give_probes_or_a_placed_error);
}
