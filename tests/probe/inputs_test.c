/* Header lines that name other files and other arguments: what is refused, and what identifies. */
#include "base/schema.h"
#include "base/text.h"
#include "launch/json.h"
#include "probe/catalogue.h"
#include "support/cli.h"
#include "support/mutate.h"
#include "support/scripted.h"
#include "support/suite.h"

static void write_npy(const char *path, const char *description)
{
    g_autoptr(GString) npy = g_string_new_len("\x93NUMPY\1\0\166\0", 10);
    g_string_append_printf(npy, "%-117s\n0123456789abcdef", description);
    ck_assert(g_file_set_contents(path, npy->str, (gssize)npy->len, NULL));
}

static void set_files(void)
{
    enter_sandbox();
    write_file("k.cl", "kernel void k(void) {}\n");
    write_file("sixteen.bin", "0123456789abcdef");
    write_file("text.csv", "1,2,3,4\n");
    write_file("both.npz", "0123456789abcdef");
    write_file("a.npy.zst", "0123456789abcdef");
    write_npy("renamed.dat", "{'descr': '<f8', 'fortran_order': False, 'shape': (2,), }");
    write_file("not.npy", "0123456789abcdef");
    write_file("not.zst", "0123456789abcdef");
    write_npy("double.npy", "{'descr': '<f8', 'fortran_order': False, 'shape': (2,), }");
    write_npy("big.npy", "{'descr': '>f4', 'fortran_order': False, 'shape': (4,), }");
    write_npy("columns.npy", "{'descr': '<f4', 'fortran_order': True, 'shape': (2, 2), }");
    write_npy("records.npy", "{'descr': [('a', '<f4')], 'fortran_order': False, 'shape': (4,), }");
}

static GPtrArray *load(const char *path, const char *options, GError **error)
{
    return catalogue_from_files((const char *const[]){path, NULL},
                                (const char *const[]){options, NULL}, error);
}

static const char *const refusals[][2] = {
    {"arg: a float[4] file none.bin", "p.cl:3: cannot read none.bin: No such file"},
    {"arg: a float[4] file .", "p.cl:3: cannot read .: it is not a regular file"},
    {"arg: a float[4] file", "p.cl:3: a file's path is missing"},
    {"arg: a float[5] file sixteen.bin",
     "p.cl:3: sixteen.bin holds 16 bytes of values, but float[5] is 20"},
    {"arg: a uchar3[5] file sixteen.bin", "takes the room of four"},
    {"arg: a float[] file text.csv", "raw bytes or .npy, not text"},
    {"arg: a float[] file both.npz", "both.npz holds NumPy's format in a packed form"},
    {"arg: a float[] file a.npy.zst", "a.npy.zst holds NumPy's format in a packed form"},
    {"arg: a float[] file renamed.dat", "renamed.dat holds values of the type '<f8'"},
    {"arg: a float[items] file sixteen.bin", "p.cl:3: a file has one size"},
    {"arg: a float[4] file double.npy",
     "p.cl:3: double.npy holds values of the type '<f8', but float needs numpy.float32"},
    {"arg: a float[4] file big.npy", "byte order"},
    {"arg: a float[4] file columns.npy", "Fortran's order"},
    {"arg: a float[4] file records.npy", "does not hold plain numbers"},
    {"arg: a float[4] file not.npy", "not.npy is not a .npy file"},
    {"arg: a float[4] file not.zst", "not compressed with zstd"},
    {"arg: a uchar[300] sequence 0 1", "p.cl:3: the sequence ends at 299"},
    {"arg: a int[3] sequence 0 0.5", "p.cl:3: '0.5' is not a value"},
    {"arg: a same a", "p.cl:3: 'a' names itself; expected an earlier buffer"},
    {"arg: a int[1] output\narg: b int[1] same a", "p.cl:4: same and null take no type"},
    {"arg: a same b\narg: b int[1] output", "p.cl:3: expected an earlier buffer"},
    {"arg: a int 1\narg: b same a", "p.cl:4: same needs a buffer or an image"},
    {"arg: a int[4] output\narg: b int[2] within a 12", "p.cl:4: 'b' is 8 bytes from byte 12 on"},
    {"arg: a int[4] local\narg: b int[2] within a 0", "p.cl:4: within needs a whole buffer"},
    {"arg: s struct {float x 1}", "p.cl:3: 'float' is not a field's name"},
    {"arg: s struct {x float4 1 2}", "p.cl:3: field 'x': expected one value or 4, not 2"},
    {"arg: s struct {x float 1", "p.cl:3: the struct lacks its closing }"},
    {"arg: s struct {x int[99999999] 1}", "at most 65536 bytes"},
    {"arg: s bytes 0x12", "p.cl:3: '0x12' is not bytes"},
    {"arg: i float4[2,2] image unorm_int8 output", "'rgba unorm_int8' is stored as a uchar4"},
    {"arg: i float[2] image array output", "an array two or three"},
    {"arg: a int[4] output\nexpect: b sixteen.bin", "p.cl:4: there is no arg line named 'b'"},
    {"arg: a int[3] output\nexpect: a sixteen.bin", "p.cl:4: sixteen.bin holds 16 bytes"},
    {"arg: a int 1\nexpect: a sixteen.bin", "p.cl:4: expect needs a buffer"},
    {"arg: a int[4] output\narg: n uint trips\nexpect: a sixteen.bin",
     "p.cl:5: clprobe chooses the trips"},
    {"arg: a int 1\nhand-args: a b", "p.cl:4: there is no arg line named 'b'"},
    {"arg: a int 1\narg: n uint trips\nhand-args: a", "hand-args leaves out the trips"},
    {"global: 4 4\noffset: 1", "p.cl:4: offset needs a global with as many sizes"},
    {"hand-source: none.cl", "p.cl:3: cannot read none.cl"},
    {"!*/ int x; /*", "p.cl:2: with a source line, the code in this file would not be compiled"},
};

START_TEST(a_fault_is_named_with_its_line)
{
    set_files();
    g_autofree char *text = g_strdup_printf("/*!\nsource: k.cl\n%s\n%s*/\n", refusals[_i][0],
                                            strstr(refusals[_i][0], "!*/") ? "" : "!");
    write_file("p.cl", text);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(load("p.cl", "", &error));
    assert_holds(error->message, refusals[_i][1]);
}
END_TEST

START_TEST(what_cannot_be_launched_is_refused_before_it_is)
{
    set_scene("device\njournal at=launch name=X\n");
    write_file("empty.cl", "// kernel\n");
    expect(2, "empty.cl:1: there is no kernel in this file", "probes", "empty.cl");
    write_file("open.cl", "/*!\nsource: a.cl\nglobal: 4\narg: o float[?] output\n!*/\n");
    expect(0, "open", "probes", "open.cl");
    expect(2, "open.cl:4: the probe is not launched while it has a `?`", "open.cl");
    write_file("fixed.cl", "/*!\nsource: a.cl\nglobal: 4\n!*/\n");
    expect(2, "--shape does not apply", "--shape=single", "fixed.cl");
    g_autofree char *launches = driver_journal("acme");
    ck_assert_str_eq(launches, "");
}
END_TEST

START_TEST(a_folder_stands_for_its_probes)
{
    set_files();
    write_file("f/one.cl", "/*!\nsource: lib/unchanged.cl\n!*/\n");
    write_file("f/lib/unchanged.cl", "#include \"part.cl\"\nkernel void k(void) {}\n");
    write_file("f/lib/part.cl", "kernel void part(void) {}\n");
    write_file("f/lib/helpers.cl", "float twice(float x);\n");
    write_file("f/.hidden/three.cl", "kernel void k(void) {}\n");
    write_file("f/deep/Two.CL", "kernel void k(void) {}\n");
    g_autoptr(Outcome) outcome = CLPROBE("probes", "f");
    ck_assert_str_eq(outcome->out, "deep/Two\none\n");
    expect(2, "tmp holds no probe", "probes", "tmp");
}
END_TEST

static char *hash_of(const char *options)
{
    g_autoptr(GPtrArray) probes = load("sub/p.cl", options, NULL);
    ck_assert_ptr_nonnull(probes);
    return g_strdup(((const Probe *)probes->pdata[0])->info->hash);
}

static const char *const parts[] = {"sub/own/a.h", "asked/b.h",   "sub/k.cl",
                                    "sub/in.bin",  "sub/out.bin", "asked/c.def"};

START_TEST(every_file_that_it_reads_is_part_of_a_probe)
{
    enter_sandbox();
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        write_file(parts[i], "one;");
    write_file("sub/k.cl", "#include <a.h>\n#include \"b.h\"\n#define C \"c.def\"\n#include "
                           "C\nkernel void k(void);\n");
    write_file("sub/p.cl", "/*!\nsource: k.cl\noptions: -Iown\narg: a int[1] file in.bin\n"
                           "expect: a out.bin\n!*/\n");
    g_autofree char *before = hash_of("-I asked"), *again = hash_of("-I ./asked/");
    ck_assert_str_eq(before, again);
    write_file(parts[_i], "two;");
    g_autofree char *after = hash_of("-I asked");
    ck_assert_str_ne(before, after);
}
END_TEST

/* Each makes VALUE 3, as a real preprocessor sees it. */
static const char *const headers[] = {
    "#if defined(_MSC_VER)\n#pragma once\n#endif\n#define VALUE 3\n",
    "#ifndef PASS\n#define PASS 1\n#include \"top.h\"\n#else\n#define VALUE 3\n#endif\n",
    "#ifndef TOP\n#define TOP\n#include \"top.h\"\n#define VALUE 3\n#endif // TOP\n",
    "#include \"h24.h\"\n",
    "/* a */ # /* b */ pragma once\n/* c\n d */ #include /* e */ \"top.h\"\n#define VALUE 3\n",
};

START_TEST(includes_are_put_in_place_as_a_preprocessor_would)
{
    enter_sandbox();
    write_file("inc/top.h", headers[_i]);
    write_file("inc/h0.h", "#pragma once\n#define VALUE 3\n");
    for (int i = 1; i <= 24; i++) {
        g_autofree char *path = g_strdup_printf("inc/h%d.h", i);
        g_autofree char *text = g_strdup_printf(
            "/* %d */\n#ifndef H%d\n#define H%d\n#include \"h%d.h\"\n#include \"h%d.h\"\n#endif\n",
            i, i, i, i - 1, MAX(i - 2, 0));
        write_file(path, text);
    }
    write_file("p.cl", "#include \"top.h\"\nkernel VALUE\n");
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) probes = load("p.cl", "-I inc", &error);
    ck_assert_msg(probes, "%s", error ? error->message : "");
    g_autoptr(Launch) launch = probe_launch(probes->pdata[0], "-I inc", NULL);
    write_file("whole.c", launch->variants[0].source);
    g_autoptr(Outcome) outcome =
        run_program((const char *const[]){"cc", "-E", "-P", "whole.c", NULL});
    assert_status(outcome, 0);
    assert_holds(outcome->out, "kernel 3");
}
END_TEST

static const char SAMPLE[] =
    "/*!\nsource: k.cl\nglobal: 8 2\nlocal: 4 1\noffset: 0 3\ntolerance: 0.1 2\n"
    "arg: a float[4] file sixteen.bin\narg: b same a\narg: c float[1] within a 4\n"
    "arg: d short3[items] sequence 1 2\narg: s struct {x char 1; y struct {z int2[2] 3}}\n"
    "arg: t bytes 00ff\narg: i uchar4[2,2] image bgra unorm_int8 file sixteen.bin\n"
    "arg: n null\narg: m sampler_t linear\nhand-args: b s\nexpect: b sixteen.bin\n!*/\n";

static char *with_one_line_damaged(GRand *random)
{
    g_auto(GStrv) lines = g_strsplit(SAMPLE, "\n", -1);
    char **line = &lines[g_rand_int_range(random, 1, (gint32)g_strv_length(lines) - 2)];
    text_take(line, mutate(random, *line));
    return g_strjoinv("\n", lines);
}

START_TEST(a_damaged_header_gives_a_placed_error_or_a_launch_that_travels_whole)
{
    set_files();
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int accepted = 0;
    for (int i = 0; i < 1500; i++) {
        g_autofree char *text = i ? with_one_line_damaged(random) : g_strdup(SAMPLE);
        g_autoptr(SourceCache) cache = source_cache_new(source_read_from_disk, NULL);
        g_autoptr(ProbeFile) file = probe_file_new("p", "p.cl", text, cache, NULL);
        g_autoptr(GPtrArray) probes = g_ptr_array_new_with_free_func((GDestroyNotify)probe_free);
        g_autoptr(GError) error = NULL;
        if (!probe_file_expand(file, (const char *const[]){"", NULL}, probes, &error)) {
            ck_assert_msg(i > 0 &&
                              g_regex_match_simple("^p\\.cl:[1-9]", error->message, G_REGEX_RAW, 0),
                          "%s", error->message);
            continue;
        }
        accepted++;
        g_autoptr(Launch) sent = probe_launch(probes->pdata[0], "-DX", NULL);
        g_autoptr(json_t) message = launch_to_json(sent);
        g_autoptr(Launch) received = launch_from_json(message);
        g_autoptr(json_t) echo = launch_to_json(received);
        ck_assert(json_equal(message, echo));
        ck_assert_str_eq(received->variants[2].source, sent->variants[2].source);
        for (guint a = 0; a < sent->args->len; a++)
            ck_assert_uint_eq(arg_bytes(launch_arg(sent, a), &sent->range),
                              arg_bytes(launch_arg(received, a), &received->range));
    }
    ck_assert_int_gt(accepted, 20);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, includes_are_put_in_place_as_a_preprocessor_would, 0,
                        (int)G_N_ELEMENTS(headers));
    tcase_add_loop_test(tests, a_fault_is_named_with_its_line, 0, (int)G_N_ELEMENTS(refusals));
    tcase_add_test(tests, what_cannot_be_launched_is_refused_before_it_is);
    tcase_add_test(tests, a_folder_stands_for_its_probes);
    tcase_add_loop_test(tests, every_file_that_it_reads_is_part_of_a_probe, 0,
                        (int)G_N_ELEMENTS(parts));
    tcase_add_test(tests, a_damaged_header_gives_a_placed_error_or_a_launch_that_travels_whole);
}
