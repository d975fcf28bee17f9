/* What hoist makes of each shape of code, without a launch. */
#include "support/cli.h"
#include "support/suite.h"

/* The body stands in a kernel with these parameters, from line 3 on, after `acc` and `id`. */
#define PARAMETERS "global float *a, global float *b, global int *c, int n, int m, float x"
#define LOOP "for (int i = 0; i < n; i++) "

typedef struct {
    const char *before, *body;
    const char *rows; /* kind and outcome of each finding; NULL for any */
    const char *part; /* of the CSV */
    const char *text; /* of the patched file; NULL when it must not be patched */
    const char *options;
} Case;

static const Case cases[] = {
    /* What moves. */
    {.before = "", LOOP "acc += i * x;", "", "", NULL},
    {.before = "",
     LOOP "acc += i * sin(x);",
     "invariant,untimed",
     "sin(x)",
     "const float sin_x = sin(x);\n    " LOOP "acc += i * sin_x;"},
    {.before = "",
     LOOP "\n        for (int j = 0; j < m; j++) acc += j * sin(x);",
     "invariant,untimed",
     "",
     "sin(x);\n    for (int i"},
    {.before = "",
     LOOP "\n        for (int j = 0; j < m; j++) acc += j * sin(x * i);",
     "invariant,untimed",
     "",
     "i++) { \n        const float sin_x_i = sin(x * i);"},
    {.before = "",
     LOOP "{\n        const float y = x + 1; // kept\n        acc += i * cos(y);\n    }",
     "invariant,untimed",
     "",
     "    const float y = x + 1; // kept\n    const float cos_y = cos(y);\n    for"},
    {.before = "",
     "float t;\n    " LOOP "{ t = x + 1; acc += i * cos(t); }",
     "invariant,untimed",
     "",
     "cos_t = cos(t_value);"},
    {.before = "",
     LOOP "acc += i * exp(x) + (i & 1) * exp(x);",
     "invariant,untimed",
     "",
     "(i & 1) * exp_x;"},
    {.before = "",
     "float4 v = x;\n    " LOOP "acc += i * normalize(v.wzyx).x;",
     "invariant,untimed",
     "",
     "= normalize(v.wzyx).x;"},
    {.before = "typedef float real;",
     "real r = x;\n    " LOOP "acc += i * log(r);",
     "invariant,untimed",
     "",
     "const real log_r"},
    {.before = "",
     "float sin_x = 0;\n    " LOOP "acc += sin_x * i * sin(x);",
     "invariant,untimed",
     "",
     "sin_x_value = sin(x)"},
    {.before = "",
     LOOP "{ acc += i * x; float x = m; acc += i * sin(x); }",
     "invariant,untimed",
     "",
     "sin_x = sin(x_value);"},
    {.before = "",
     LOOP "acc = sin(x) * cos(x) + acc;",
     "invariant,untimed invariant,untimed",
     "",
     "acc = sin_x * cos_x + acc;"},
    {.before = "",
     "#pragma unroll\n    " LOOP "acc += i * sin(x);",
     "invariant,untimed",
     "",
     "sin(x);\n    #pragma unroll\n"},
    {.before = "float f(float v, int k) { while (k--) v *= v; return v; }",
     LOOP "acc += i * f(x, m);",
     "invariant,untimed",
     "",
     "n > 0 ? f(x, m) : 0;"},
    {.before =
         "float f(float s, float d)\n{\n    const float scale = exp(s);\n    return scale * d;\n}",
     LOOP "acc += f(x, i);",
     "helper,untimed",
     "",
     "float f_scale(float s)\n{\n    return exp(s);\n}\n\nfloat f(float s, float d, const float "
     "scale)\n{\n    return scale * d;\n}"},
    {.before = "float f(float s, float d) { return d / exp(s); }",
     "acc = f(1, x);\n    " LOOP "acc += f(x, i);",
     "helper,untimed",
     "",
     "return f_given_exp_s(s, d, f_exp_s(s));"},

    {.before = "/* Licence. */\n/* Scales. */\nfloat f(float s, float d) { return d / exp(s); }",
     LOOP "acc += f(x, i);",
     "helper,untimed",
     "",
     "/* Licence. */\nfloat f_exp_s(float s)"},

    /* Macros. */
    {.before = "#define T(v) sin(v)\n#define S(s, t) ((s) * 0.5f + (t))",
     LOOP "acc = S(acc, T(x));",
     "invariant,untimed",
     "",
     "= T(x);\n    " LOOP "acc = S(acc, t);"},
    {.before = "#define SQ(v) ((v) * (v) * i)",
     LOOP "acc += SQ(sin(x));",
     "invariant,untimed",
     "",
     "SQ(sin_x)"},
    {.before = "#define LOOSE(v) sin(v) + cos(v)",
     LOOP "acc += i * LOOSE(x);",
     NULL,
     "macro",
     NULL},
    {.before = "#define PLUS(v) + sin(v)",
     LOOP "acc = acc PLUS(x);",
     "invariant,refused",
     "macro",
     NULL},
    {.before = "#define EACH(i) for (int i = 0; i < n; i++)",
     "EACH(i) acc += i * sin(x);",
     "invariant,untimed",
     "",
     "sin(x);\n    EACH(i)"},
    {.before = "#define SET(v) v = i", LOOP "{ SET(x); acc += sin(x); }", "", "", NULL},

    /* Guards. */
    {.before = "", LOOP "acc += i * a[m];", "load,untimed", "", "a_m = n > 0 ? a[m] : 0;"},
    {.before = "",
     "for (int i = 0; i < 8; i++) acc += i * a[m];",
     "load,untimed",
     "",
     "a_m = a[m];"},
    {.before = "",
     "for (uint i = 0; i < n; i++) acc += i * a[m];",
     "load,untimed",
     "",
     "(uint)0 < n ? a[m] : 0;"},
    {.before = "", "for (int i = 0; i < c[0]; i++) acc += i;", "load,untimed", "", "c_0 = c[0];"},
    {.before = "",
     LOOP "if (m >= 0) acc += i * a[m];",
     "load,untimed",
     "",
     "n > 0 && m >= 0 ? a[m] : 0;"},
    {.before = "", LOOP "acc += i * (id / m);", "invariant,untimed", "", "n > 0 ? id / m : 0;"},
    {.before = "",
     LOOP "if (i == m) acc += i * a[id];",
     "load,untimed",
     "",
     "if (i == m) {\n            a_id = a[id];\n            break;"},
    {.before = "",
     LOOP "if (acc < 9) acc += i * (id / m);",
     "invariant,untimed",
     "first use",
     "has_id_over_m = false;"},
    {.before = "", LOOP "{ if (acc > 9) break; acc += i * a[m]; }", "load,refused", "jump", NULL},

    /* Memory. */
    {.before = "", LOOP "b[i] = a[0];", "load,untimed", "restrict on a and b", NULL},
    {.before = "", LOOP "a[i] = a[0];", "load,refused", "both are in a", NULL},
    {.before = "",
     "global float *p = a + 1;\n    " LOOP "p[i] = a[0];",
     "load,refused",
     "both are in a",
     NULL},
    {.before = "void put(global float *p, int i) { p[i] = 1; }",
     LOOP "{ put(a, i); acc += a[0]; }",
     "load,refused",
     "put",
     NULL},
    {.before = "",
     "float *p = &x;\n    " LOOP "{ acc += sin(x); p[i & 0] = i; }",
     "invariant,refused",
     "store",
     NULL},
    {.before = "",
     LOOP "acc += i * *(volatile global float *)a;",
     "load,refused",
     "volatile",
     NULL},
    {.before = "", LOOP "{ atomic_inc(c); acc += c[0]; }", "load,refused", "atomic_inc", NULL},
    {.before = "",
     "local float t[2];\n    t[id] = x;\n    " LOOP
     "{ barrier(CLK_LOCAL_MEM_FENCE); acc += t[0]; }",
     "load,refused",
     "synchronises",
     NULL},
    {.before = "",
     LOOP "acc += i * sub_group_reduce_add(x);",
     "invariant,refused",
     "other work-items",
     NULL,
     "-cl-std=CL2.0"},
    {.before = "",
     LOOP "a[id] += i;",
     "sum,untimed",
     "",
     "a_sum = n > 0 ? a[id] : 0;\n    " LOOP "a_sum += i;\n    if (n > 0) a[id] = a_sum;"},
    {.before = "",
     "a[id] = 0;\n    " LOOP "a[id] += i;",
     "sum,untimed",
     "",
     "a_sum += i;\n    a[id] = a_sum;"},
    {.before = "",
     LOOP "{ a[2 * id] += i; a[2 * id + 1] += x; }",
     "sum,untimed sum,untimed",
     "",
     "a[2 * id + 1] = a_sum2;"},
    {.before = "", LOOP "b[id] += a[i];", "sum,untimed", "restrict on a and b", NULL},
    {.before = "", LOOP "a[id] += a[i];", "sum,refused", "both are in a", NULL},
    {.before = "", LOOP "if (i & m) a[id] += i;", "sum,refused", "some trips", NULL},
    {.before = "", LOOP "{ a[id] += i; if (i == m) return; }", "sum,refused", "return", NULL},
    {.before = "void f(global float *p, global float *q, int n) { " LOOP "p[0] += q[i]; }",
     "f(a, b, n);",
     "sum,refused",
     "callers",
     NULL},

    {.before = "typedef struct { int size; float data[8]; } Tile;",
     "global Tile *t = (global Tile *)a;\n    for (int i = 0; i < t->size; i++) t->data[i] = x;",
     "load,untimed",
     "",
     "i < t_size;"},
    {.before = "",
     "int t = 0;\n    " LOOP "{ a[t + 1] = i; t = m; acc += a[t]; }",
     "load,refused",
     "both are in a",
     NULL},
    {.before = "void f(global int *restrict c, global int *restrict d, int n) {\n" LOOP
               "{\n for (int j = 0; j < c[0]; j++) d[i] += j;\n c[0]++; } }",
     "",
     NULL,
     "another sum",
     "c[0]++;"},

    {.before = "void f(global float p[], global float q[8], int n) { " LOOP "(q + 1)[i] = p[0]; }",
     "f(a, b, n);",
     "load,refused",
     "may overlap",
     NULL},
    {.before = "void f(float p[4]) { p[0]++; }",
     "float t[4] = {x};\n    " LOOP "{ f(t); acc += sin(t[0]); }",
     "invariant,refused",
     "both are in t",
     NULL},

    {.before = "typedef struct { union { int size; float data[8]; }; } Tile;",
     "global Tile *t = (global Tile *)a;\n    for (int i = 0; i < t->size; i++) t->data[i] = x;",
     "load,refused",
     "both are in a",
     NULL},

    /* Division, and inexact maths. */
    {.before = "",
     LOOP "acc += i * exp(x / 3.0);",
     "invariant,untimed",
     "a device with doubles",
     NULL},
    {.before = "", LOOP "acc += i / m + i % m;", "division,untimed", "", NULL},
    {.before = "", LOOP "acc += i / x + m * x + i + x;", "", "", NULL},
    {.before = "",
     LOOP "acc += i / x;",
     "reciprocal,untimed",
     "-cl-fast-relaxed-math",
     NULL,
     "-cl-fast-relaxed-math"},
    {.before = "",
     "float y = m;\n    " LOOP "acc = acc + x - y;",
     "regroup,untimed",
     "-cl-unsafe-math-optimizations",
     NULL,
     "-cl-unsafe-math-optimizations"},

    /* What another build may see. */
    {.before = "",
     LOOP "{\n#ifdef __ACME__\n x++;\n#endif\n acc += i * sin(x); }",
     "invariant,refused",
     "#ifdef",
     NULL},
    {.before = "",
     LOOP "{\n#if 0\n x++;\n#endif\n acc += i * sin(x); }",
     "invariant,untimed",
     "",
     "i * sin_x"},
    {.before = "#ifdef __ACME__\n#define TICK x++\n#else\n#define TICK\n#endif",
     LOOP "{ TICK; acc += i * sin(x); }",
     "invariant,refused",
     "TICK",
     NULL},
    {.before =
         "#ifdef __ACME__\n#define SIN(v) native_sin(v)\n#else\n#define SIN(v) sin(v)\n#endif",
     LOOP "acc += i * SIN(x);",
     "invariant,untimed",
     "",
     "= SIN(x);"},
    {.before = "float f(float v) {\n#ifdef __ACME__\n printf(\"!\");\n#endif\n return sin(v); }",
     LOOP "acc += i * f(x);",
     "invariant,refused",
     "#if",
     NULL},
    {.before = "#ifdef __ACME__\n#define TICK m++\n#else\n#define TICK\n#endif",
     "TICK;\n    " LOOP "acc += i * sin(x);",
     "invariant,untimed",
     "",
     "i * sin_x"},
    {.before = "#ifdef SIZE\n#define N SIZE\n#else\n#define N 8\n#endif",
     LOOP "acc += N * i * sin(x);",
     "invariant,untimed",
     "",
     "i * sin_x"},
    {.before = "#ifdef __ACME__\n#define SHARED volatile\n#else\n#define SHARED\n#endif",
     "SHARED global float *p = a;\n    " LOOP "acc += i * p[0];",
     "load,refused",
     "volatile",
     NULL},
    {.before = "#ifndef N\n#define N 8\n#endif",
     "for (int i = 0; i < N; i++) acc += i * a[m];",
     "load,untimed",
     "",
     "N > 0 ? a[m] : 0"},
    {.before = "",
     "T t = x;\n    " LOOP "acc += i * sin(t);",
     "invariant,untimed",
     "",
     "const T sin_t",
     "-DT=float"},
    {.before = "",
     "T t = x;\n    " LOOP "acc += i * sin(t * x);",
     "invariant,refused",
     "depends on T",
     NULL,
     "-DT=float"},
    {.before = "",
     LOOP "{ acc += i * sin(x); again: acc++; }\n    if (m--) goto again;",
     "invariant,refused",
     "jump",
     NULL},
};

static void write_case(const Case *row)
{
    g_autofree char *source =
        g_strdup_printf("%s\nkernel void k(" PARAMETERS ")\n{\n    float acc = 0;\n"
                        "    const int id = get_global_id(0);\n    %s\n    b[id] = acc;\n}\n",
                        row->before, row->body);
    write_file("k.cl", source);
}

START_TEST(each_shape_gets_its_answer)
{
    const Case *row = &cases[_i];
    enter_sandbox();
    write_case(row);
    g_autoptr(Outcome) outcome = CLPROBE("hoist", "k.cl", "--format", "csv", "--patch", "k.patch",
                                         "--options", row->options ? row->options : "");
    assert_status(outcome, 0);
    if (row->rows)
        assert_columns(outcome, "kind outcome", row->rows);
    assert_holds(outcome->out, row->part);
    g_autofree char *patch = read_file("k.patch");
    if (!row->text) {
        ck_assert_str_eq(patch, "");
        return;
    }
    g_free(shell("patch -p1 < k.patch"));
    g_autofree char *patched = read_file("k.cl");
    assert_holds(patched, row->text);
}
END_TEST

/* They differ in what their C API tells, above all inside macros. */
START_TEST(every_libclang_gives_the_same_patch)
{
    enter_sandbox();
    write_case(&(Case){.before = "#define S(s, t) ((s) * 0.5f - -(t))\n#define SET(v) v -= i",
                       "float y = m;\n    " LOOP
                       "{ SET(y); acc = S(acc, sin(x) / 3) + cos(y) * a[m >> 1]; }"});
    g_autoptr(Outcome) usual = CLPROBE("hoist", "k.cl", "--patch", "-");
    assert_holds(usual->out, "S(acc, sin_x) + cos(y) * a_m;");
    g_autofree char *found = shell("ls /usr/lib/llvm-*/lib/libclang-[0-9]*.so.1 || true");
    g_auto(GStrv) libraries = g_strsplit(g_strstrip(found), "\n", -1);
    for (char **library = libraries; *library; library++) {
        g_setenv("CLPROBE_LIBCLANG", *library, TRUE);
        g_autoptr(Outcome) other = CLPROBE("hoist", "k.cl", "--patch", "-");
        ck_assert_msg(other->status == 3 || g_str_equal(other->out, usual->out), "%s:\n%s%s",
                      *library, other->out, other->err);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_shape_gets_its_answer, 0, G_N_ELEMENTS(cases));
    tcase_add_test(tests, every_libclang_gives_the_same_patch);
}
