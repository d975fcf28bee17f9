/* arg lines are held to the real types behind typedefs and structs, on a real driver. */
#include "support/cli.h"
#include "support/findings.h"
#include "support/scripted.h"
#include "support/suite.h"

static const char TYPES[] = "typedef float real;\n"
                            "typedef global real *reals;\n"
                            "typedef enum {OFF, ON} Switch;\n"
                            "typedef struct {char a; long b;} Pair;\n"
                            "typedef struct {float dt; int w[2]; Pair in; Switch s;} Settings;\n"
                            "typedef union {int i; float f;} Either;\n"
                            "typedef image2d_t picture;\n"
                            "typedef sampler_t filter;\n"
                            "typedef struct {int width;} image_size;\n"
                            "struct Point {float x, y, z;};\n"
                            /* As a vendor's macro would, this tells the driver from libclang. */
                            "#ifdef POCL_DEVICE_ADDRESS_BITS\n"
                            "typedef struct {long n;} Moody;\n"
                            "typedef int moody;\n"
                            "#else\n"
                            "typedef struct {float n;} Moody;\n"
                            "typedef float moody;\n"
                            "#endif\n";

typedef struct {
    const char *parameter, *arg;
    const char *problem; /* a regular expression, or NULL when the line is right */
} Case;

#define SETTINGS "struct {dt float 1; w int[2] 2; in struct {a char 3; b long 4}; s uint 1}"

static const Case with_libclang[] = {
    {"real p", "float 1", NULL},
    {"real p", "int 1", "is real, unlike 'p'; expected float \\?"},
    {"real p", "double 1", "is real, which has 4 bytes, but 'p' has 8; expected float \\?"},
    {"picture p", "float4[2,2] image values 1", NULL},
    {"picture p", "float4[4] values 1", "is global picture, unlike 'p'"},
    {"filter p", "sampler_t nearest", NULL},
    {"image_size p", "struct {width int 1}", NULL},
    {"Switch p", "int 1", NULL},
    {"Either p", "struct {f float 1}", NULL},
    {"Settings p", SETTINGS, NULL},
    {"Settings p",
     "struct {dt float 1; w0 uint 2; w1 int 2; a struct {a char 3; b long 4}; s int 1}", NULL},
    {"Settings p", "struct {dt float 1; w int[2] 2}",
     "is Settings, which has 40 bytes, but 'p' has 12; expected struct \\{dt float \\?; w int"},
    {"Settings p", "struct {dt float 1; w int[2] 2; in struct {a char 3; b double 4}; s uint 1}",
     "whose field 'b' is long at byte 24, unlike in 'p'"},
    {"Settings p",
     "struct {dt float 1; w int 2; x long 0; in struct {a char 3; b long 4}; s uint 1}",
     "whose field 'w' is int at byte 8"},
    {"Pair p", "struct packed {a char 1; b long 2}", "has 16 bytes, but 'p' has 9"},
    {"Pair p", "bytes 0100000000000000 0200000000000000", NULL},
    {"Pair p", "bytes 01", "has 16 bytes, but 'p' has 1"},
    {"reals p", "float[8] values 1", NULL},
    {"reals p", "double[8] values 1", "which holds float, but 'p' holds double"},
    {"local real *p", "int[8] local", "which holds float, but 'p' holds int"},
    {"global real *p", "uchar[8] values 1", NULL},
    {"global Pair *p", "null", NULL},
    {"global struct Point *p", "float[6] values 1", NULL},
    {"global struct Point *p", "float4[2] values 1",
     "have 12 bytes each, but 'p' has 32, which is no whole"},
    {"global struct Point *p", "int[6] values 1", "which holds float, but 'p' holds int"},
    {"constant Pair *p", "uchar[9*2] values 1", "have 16 bytes each, but 'p' has 18"},
    {"Moody p", "struct {n long 1}", NULL},
    {"Moody p", "struct {n short 1}", "which has 8 bytes, but 'p' has 2"},
    {"moody p", "int 1", NULL},
    {"global moody *p", "int[2] values 1", NULL},
};

static const Case without_libclang[] = {
    {"Settings p", SETTINGS, NULL},
    {"Settings p", "struct {dt float 1}", "is Settings, which has 40 bytes, but 'p' has 4"},
};

/* All in one run, so that on a CPU they are also checked in a program that they share. */
static void check_cases(const Case *cases, size_t count)
{
    use_pocl();
    for (size_t i = 0; i < count; i++) {
        g_autofree char *path = g_strdup_printf("probes/%zu.cl", i);
        g_autofree char *text = g_strdup_printf(
            "/*!\nglobal: 1\narg: p %s\narg: o int[1] output\nsource: ../%zu.cl\n!*/\n",
            cases[i].arg, i);
        write_file(path, text);
        g_autofree char *source = g_strdup_printf(
            "%skernel void k(%s, global int *o) { *o = 1; }\n", TYPES, cases[i].parameter);
        write_file(path + strlen("probes/"), source);
    }
    g_autoptr(Outcome) outcome = CLPROBE("--check-only", "--format=csv", "--timeout=600", "probes");
    assert_status(outcome, 1);
    for (size_t i = 0; i < count; i++) {
        g_autofree char *probe = g_strdup_printf("%zu", i);
        g_autofree char *note =
            g_strdup_printf("^probes/%zu.cl:3: .*%s", i, cases[i].problem ? cases[i].problem : "");
        check_column(outcome, probe, "status", cases[i].problem ? "^build-failed$" : "^ok$",
                     __FILE__, __LINE__);
        if (cases[i].problem)
            assert_note(outcome, probe, note);
    }
}

START_TEST(a_wrong_line_is_placed_and_a_right_one_runs)
{
    check_cases(with_libclang, G_N_ELEMENTS(with_libclang));
}
END_TEST

START_TEST(without_libclang_a_structs_size_is_still_checked)
{
    g_setenv("CLPROBE_LIBCLANG", "/no/such/libclang.so", TRUE);
    check_cases(without_libclang, G_N_ELEMENTS(without_libclang));
}
END_TEST

/* Appends a struct's definition, and to `checks` a test of each number in it, which `path` names.
 */
static void invent_struct(GRand *random, GString *type, GString *checks, const char *path,
                          int depth)
{
    static const char *const numbers[] = {"char",   "ushort", "int",    "float", "long",
                                          "double", "char3",  "float2", "int4"};
    g_string_append(type, g_rand_int_range(random, 0, 4) ? "struct {"
                                                         : "struct __attribute__((packed)) {");
    for (int field = g_rand_int_range(random, 1, 4); field > 0; field--) {
        const bool is_array = g_rand_int_range(random, 0, 4) == 0;
        g_autofree char *inner = g_strdup_printf("%s.f%d%s", path, field, is_array ? "[1]" : "");
        if (depth < 2 && g_rand_int_range(random, 0, 4) == 0) {
            invent_struct(random, type, checks, inner, depth + 1);
        } else {
            const char *number = numbers[g_rand_int_range(random, 0, G_N_ELEMENTS(numbers))];
            g_string_append(type, number);
            g_string_append_printf(checks, " + (%s%s != 7)", inner,
                                   strpbrk(number, "234") ? ".y" : "");
        }
        g_string_append_printf(type, " f%d%s%s; ", field, is_array ? "[2]" : "",
                               g_rand_int_range(random, 0, 8) ? ""
                                                              : " __attribute__((aligned(16)))");
    }
    g_string_append(type, "}");
}

START_TEST(the_kernel_finds_each_field_where_init_put_it)
{
    enum { STRUCTS = 10 };
    use_pocl();
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    g_autoptr(GString) source = g_string_new(NULL), list = g_string_new(NULL),
                       checks = g_string_new(NULL);
    for (int i = 0; i < STRUCTS; i++) {
        g_autofree char *name = g_strdup_printf("s%d", i);
        g_string_append(source, "typedef ");
        invent_struct(random, source, checks, name, 0);
        g_string_append_printf(source, " S%d;\n", i);
        g_string_append_printf(list, ", S%d %s", i, name);
    }
    g_string_append_printf(source,
                           "kernel void k(global char *o%s) { o[get_global_id(0)] = 'a'%s; }\n",
                           list->str, checks->str);
    write_file("k.cl", source->str);
    write_file("none-wrong", "aaaaaaa");

    g_autoptr(Outcome) draft = CLPROBE("init", "k.cl");
    assert_status(draft, 0);
    g_autoptr(GString) probe = g_string_new(g_strdelimit(draft->out, "?", '7'));
    g_string_replace(probe, "!*/", "expect: o none-wrong\n!*/", 1);
    write_file("p.cl", probe->str);
    g_autoptr(Outcome) outcome = CLPROBE("--check-only", "--format=csv", "--timeout=600", "p.cl");
    check_column(outcome, "p", "status", "^ok$", __FILE__, __LINE__);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_wrong_line_is_placed_and_a_right_one_runs);
    tcase_add_test(tests, without_libclang_a_structs_size_is_still_checked);
    tcase_add_loop_test(tests, the_kernel_finds_each_field_where_init_put_it, 0, 3);
}
