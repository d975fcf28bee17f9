/* The patch as a file, and what hoist does with bad input. */
#include "support/cli.h"
#include "support/suite.h"

#define HEAD "kernel void k(global float *out, int n, float x)"
#define KERNEL HEAD "\n{\n    for (int i = 0; i < n; i++)\n        out[i] = sin(x);\n}\n"

static const struct {
    const char *name, *before, *after;
} files[] = {
    {"crlf.cl",
     HEAD "\r\n{\r\n\tfor (int i = 0; i < n; i++) {\r\n\t\tfloat s = sin(x); // one\r\n\t\tout[i] "
          "= s;\r\n\t}\r\n}\r\n",
     HEAD "\r\n{\r\n\tfloat s = sin(x); // one\r\n\tfor (int i = 0; i < n; i++) {\r\n\t\tout[i] = "
          "s;\r\n\t}\r\n}\r\n"},
    {"with space.cl", "\xef\xbb\xbf" HEAD " { for (int i = 0; i < n; i++) out[i] = sin(x); }",
     "\xef\xbb\xbf" HEAD
     " { const float sin_x = sin(x); for (int i = 0; i < n; i++) out[i] = sin_x; }"},
    {"caf\xc3\xa9.cl",
     HEAD "\n{\n  // Fill it.\n  while (n--)\n  {\n    float s = sin(x); /* \xe9 */\n    out[n] = "
          "s;\n  }\n}\n",
     HEAD "\n{\n  float s = sin(x); /* \xe9 */\n  // Fill it.\n  while (n--)\n  {\n    out[n] = "
          "s;\n  }\n}\n"},
    {"braces.cl",
     HEAD
     "\n{\n  if (n)\n  {\n    n++;\n  }\n  else\n    while (n++ < 9)\n      out[n] = sin(x);\n}\n",
     HEAD "\n{\n  if (n)\n  {\n    n++;\n  }\n  else\n  {\n    const float sin_x = sin(x);\n    "
          "while (n++ < 9)\n      out[n] = sin_x;\n  }\n}\n"},
};
static const char *const appliers[] = {"patch --binary -p1 < p", "patch -p1 < p", "git apply p"};

START_TEST(one_patch_keeps_each_files_own_form)
{
    enter_sandbox();
    if (_i == 2 && !have_program("git"))
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        write_file(files[i].name, files[i].before);
    expect(0, "Wrote 4 rewrites", "hoist", ".", "--patch", "p");
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *untouched = read_file(files[i].name);
        ck_assert_str_eq(untouched, files[i].before);
    }
    g_free(shell(appliers[_i]));
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *patched = read_file(files[i].name);
        ck_assert_str_eq(patched, files[i].after);
    }
    expect(0, "Nothing to gain here.", "hoist", ".");
}
END_TEST

START_TEST(a_header_is_patched_once_for_all_that_include_it)
{
    enter_sandbox();
    write_file("lib/wave.h", "float wave(float x, int n)\n{\n    float sum = 0;\n    while (n--)\n "
                             "       sum += n * sin(x);\n    return sum;\n}\n");
    write_file("one.cl",
               "#include \"wave.h\"\nkernel void one(global float *p) { *p = wave(*p, 3); }\n");
    write_file("two.cl",
               "#include \"lib/wave.h\"\nkernel void two(global float *p) { *p = wave(*p, 5); }\n");
    g_autoptr(Outcome) outcome =
        CLPROBE("hoist", "one.cl", "two.cl", "-I", "lib", "--patch", "p", "--format", "csv");
    assert_columns(outcome, "file line kernel", "lib/wave.h,5,one two");
    g_free(shell("patch -p1 < p"));
    ck_assert(file_holds("lib/wave.h", "n * sin_x"));
}
END_TEST

START_TEST(a_rewrite_must_suit_every_set_of_options)
{
    enter_sandbox();
    write_file("k.cl", HEAD "\n{\n    for (int i = 0; i < n; i++) {\n        STEP;\n        out[i] "
                            "= sin(x);\n    }\n}\n");
    expect(0, "untimed", "hoist", "k.cl", "--options", "-DSTEP=");
    g_autoptr(Outcome) outcome = CLPROBE("hoist", "k.cl", "--options", "-DSTEP=", "--options",
                                         "-DSTEP=x++", "--format", "csv");
    assert_columns(outcome, "outcome", "refused");
    assert_holds(outcome->out, "-DSTEP=x++");
}
END_TEST

START_TEST(files_elsewhere_get_paths_from_their_own_folder)
{
    enter_sandbox();
    write_file("kernels/k.cl", KERNEL);
    g_autofree char *said =
        shell("mkdir here && cd here && $CLPROBE hoist ../kernels/k.cl --patch ../p");
    assert_holds(said, "-d");
    g_free(shell("patch -p1 -d kernels < p"));
    ck_assert(file_holds("kernels/k.cl", "sin_x"));
}
END_TEST

START_TEST(no_output_replaces_an_input_or_the_other)
{
    enter_sandbox();
    write_file("k.cl", "#include \"loop.txt\"\n");
    write_file("loop.txt", KERNEL);
    expect(2, "not overwritten", "hoist", "k.cl", "--patch", "k.cl");
    expect(2, "not overwritten", "hoist", "k.cl", "--patch", "loop.txt");
    expect(2, "same file", "hoist", "k.cl", "--patch", "p", "-o", "p");
    ck_assert(file_holds("loop.txt", KERNEL));
}
END_TEST

START_TEST(a_broken_file_gives_the_compilers_message_and_spares_the_others)
{
    enter_sandbox();
    write_file("bad.cl", HEAD "\n{\n    out[0] = missing;\n}\n");
    write_file("good.cl", KERNEL);
    g_autoptr(Outcome) outcome = CLPROBE("hoist", "bad.cl", "good.cl");
    assert_status(outcome, 2);
    assert_holds(outcome->err, "bad.cl:3:14: error: use of undeclared identifier 'missing'");
    assert_holds(outcome->out, "good.cl:4: invariant: sin(x)");
}
END_TEST

START_TEST(a_very_deep_expression_is_refused)
{
    enter_sandbox();
    g_autoptr(GString) text = g_string_new(HEAD "\n{\n    while (n--)\n        out[n] = x");
    for (int i = 0; i < 1200; i++)
        g_string_append(text, " + x");
    write_file("k.cl", g_string_append(text, ";\n}\n")->str);
    expect(0, "nested too deeply", "hoist", "k.cl");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, one_patch_keeps_each_files_own_form, 0, G_N_ELEMENTS(appliers));
    tcase_add_test(tests, a_header_is_patched_once_for_all_that_include_it);
    tcase_add_test(tests, a_rewrite_must_suit_every_set_of_options);
    tcase_add_test(tests, files_elsewhere_get_paths_from_their_own_folder);
    tcase_add_test(tests, no_output_replaces_an_input_or_the_other);
    tcase_add_test(tests, a_broken_file_gives_the_compilers_message_and_spares_the_others);
    tcase_add_test(tests, a_very_deep_expression_is_refused);
}
