/* Kernels as applications have them go from an unchanged file, through `init` and a short header,
 * to a checked and timed run. What they must give is worked out here, on the host. */
#include "support/cli.h"
#include "support/findings.h"
#include "support/manual.h"
#include "support/scripted.h"
#include "support/suite.h"

enum { HEADER_LINES = 15 };

static bool use_driver(int which)
{
    use_pocl();
    return which == 0 || use_extra_driver("intel-2026");
}

static void write_bytes(const char *path, const void *bytes, size_t size)
{
    ck_assert(
        g_file_set_contents_full(path, bytes, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0666, NULL));
}

/* Edits the draft in p.cl as its user would. `edits` are pairs of old and new, and then NULL. */
static void finish_draft(const char *const *edits)
{
    g_autofree char *draft = read_file("p.cl");
    g_autoptr(GString) probe = g_string_new(draft);
    for (; *edits; edits += 2)
        ck_assert_msg(g_string_replace(probe, edits[0], edits[1], 1) == 1, "no '%s' in:\n%s",
                      edits[0], probe->str);
    write_file("p.cl", probe->str);
    g_autoptr(GPtrArray) lines = captures("(\n)", strstr(probe->str, "/*!"));
    ck_assert_uint_le(lines->len, HEADER_LINES);
}
#define FINISH_DRAFT(...) finish_draft((const char *const[]){__VA_ARGS__, NULL})

/* It runs and has a cost. With one number of `expected` changed, it is a mismatch there. */
static void assert_checked_and_timed(float *expected, size_t count, const char *last)
{
    write_bytes("expected.bin", expected, count * sizeof *expected);
    g_autoptr(Outcome) timed = CLPROBE("--format=csv", "--timeout=600", "p.cl");
    assert_status(timed, 0);
    assert_columns(timed, "status verdict", "ok,");
    ck_assert_double_gt(probe_figure(timed, "p", "plain_cost"), 0);

    expected[count - 1] += 1;
    write_bytes("expected.bin", expected, count * sizeof *expected);
    g_autoptr(Outcome) checked = CLPROBE("--check-only", "--format=csv", "--timeout=600", "p.cl");
    assert_status(checked, 1);
    assert_findings(checked, "p", "mismatch");
    assert_note(checked, "p", last);
}

START_TEST(a_sparse_product_with_a_million_rows)
{
    enum { ROWS = 1000000, LONGEST = 5 };
    if (!use_driver(_i))
        return;
    write_file("csr.cl",
               "typedef float value_t;\n"
               "kernel void multiply(global const uint *starts, global const uint *columns,\n"
               "                     global const value_t *values, global const value_t *x,\n"
               "                     global value_t *y, uint rows)\n"
               "{\n"
               "    const uint row = get_global_id(0);\n"
               "    if (row >= rows)\n"
               "        return;\n"
               "    value_t sum = 0;\n"
               "    for (uint at = starts[row]; at < starts[row + 1]; at++)\n"
               "        sum += values[at] * x[columns[at]];\n"
               "    y[row] = sum;\n"
               "}\n");
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autofree guint32 *starts = g_new0(guint32, ROWS + 1);
    g_autofree guint32 *columns = g_new(guint32, (size_t)ROWS * LONGEST);
    g_autofree float *values = g_new(float, (size_t)ROWS *LONGEST);
    g_autofree float *y = g_new0(float, ROWS);
    guint32 held = 0;
    for (int row = 0; row < ROWS; row++) {
        for (int left = g_rand_int_range(random, 0, LONGEST + 1); left > 0; left--, held++) {
            columns[held] = (guint32)g_rand_int_range(random, 0, ROWS);
            values[held] = (float)g_rand_double(random);
            y[row] += values[held] * (1 + (float)columns[held] / 1048576);
        }
        starts[row + 1] = held;
    }
    write_bytes("starts.bin", starts, (ROWS + 1) * sizeof *starts);
    write_bytes("columns.bin", columns, held * sizeof *columns);
    write_bytes("values.bin", values, held * sizeof *values);

    expect(0, "", "init", "csr.cl", "-o", "p.cl");
    FINISH_DRAFT("global: ?", "global: 1000000", "uint[?] random ? ?",
                 "uint[1000001] file starts.bin", "uint[?] random ? ?", "uint[] file columns.bin",
                 "float[?] random ? ?", "float[] file values.bin", "float[?] random ? ?",
                 "float[1000000] sequence 1 0x1p-20", "float[?] output", "float[1000000] output",
                 "uint ?", "uint 1000000\nexpect: y expected.bin");
    assert_checked_and_timed(y, ROWS, "y\\[999999\\]");
}
END_TEST

START_TEST(a_kernel_that_takes_a_struct_of_56_bytes)
{
    enum { BODIES = 65536, STEPS = 20 };
    if (!use_driver(_i))
        return;
    write_file(
        "fall.cl",
        "typedef struct { float2 wind; char on; } Weather;\n"
        "typedef struct {\n"
        "    float dt; uchar bounce; long steps; Weather weather; float drag[3]; short floor;\n"
        "    float gravity;\n"
        "} World;\n"
        "typedef char size_is_56[sizeof(World) == 56 ? 1 : -1];\n"
        "kernel void fall(global float *height, const World w)\n"
        "{\n"
        "    float h = height[get_global_id(0)];\n"
        "    for (long i = 0; i < w.steps; i++)\n"
        "        h += w.dt * (w.gravity * w.drag[i % 3] + w.weather.on * w.weather.wind.y);\n"
        "    height[get_global_id(0)] = h + w.floor * w.bounce;\n"
        "}\n");
    g_autofree float *heights = g_new(float, BODIES);
    for (int body = 0; body < BODIES; body++) {
        heights[body] = (float)(BODIES - body);
        for (int i = 0; i < STEPS; i++)
            heights[body] += 0.5f * (-8 * (float)(1 + i % 3) + 2 * 0.25f);
        heights[body] += 300 * 3;
    }
    expect(0, "", "init", "fall.cl", "-o", "p.cl");
    FINISH_DRAFT("global: ?", "global: 65536", "[?] random ? ?", "[65536] sequence 65536 -1",
                 "dt float ?", "dt float 0.5", "bounce uchar ?", "bounce uchar 3", "steps long ?",
                 "steps long 20", "wind float2 ?", "wind float2 9 0.25", "on char ?", "on char 2",
                 "drag float[3] ?", "drag float[3] 1 2 3", "floor short ?", "floor short 300",
                 "gravity float ?}", "gravity float -8}\nexpect: height expected.bin");
    assert_checked_and_timed(heights, BODIES, "height\\[65535\\]");

    FINISH_DRAFT("steps long", "steps int", "wind float2 9 0.25", "wind float 9");
    expect(1, "World, which has 56 bytes, but 'w' has 40", "--format=csv", "--timeout=600", "p.cl");
}
END_TEST

START_TEST(an_image_kernel_with_a_header_and_a_macro)
{
    enum { WIDTH = 320, HEIGHT = 200, RADIUS = 2 };
    if (!use_driver(_i))
        return;
    write_file("app/include/colour.h",
               "float luma(float4 c) { return dot(c.xyz, (float3)(0.25f, 0.5f, 0.125f)); }\n");
    write_file("app/kernels/blur.cl",
               "#include <colour.h>\n"
               "kernel void blur(read_only image2d_t in, sampler_t how, write_only image2d_t out)\n"
               "{\n"
               "    const int2 at = (int2)(get_global_id(0), get_global_id(1));\n"
               "    float sum = 0;\n"
               "    for (int dx = -RADIUS; dx <= RADIUS; dx++)\n"
               "        sum += luma(read_imagef(in, how, at + (int2)(dx, 0)));\n"
               "    write_imagef(out, at, sum);\n"
               "}\n");
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    static guint8 pixels[HEIGHT][WIDTH][4];
    static float sums[HEIGHT][WIDTH];
    for (size_t i = 0; i < (size_t)HEIGHT * WIDTH * 4; i++)
        ((guint8 *)pixels)[i] = (guint8)g_rand_int(random);
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            for (int dx = -RADIUS; dx <= RADIUS; dx++) {
                const guint8 *bgra = pixels[y][CLAMP(x + dx, 0, WIDTH - 1)];
                sums[y][x] += (float)(2 * bgra[2] + 4 * bgra[1] + bgra[0]) / 8 / 255;
            }
        }
    }
    write_bytes("frame.bin", pixels, sizeof pixels);
    expect(0, "", "init", "app/kernels/blur.cl", "-I", "app/include", "-D", "RADIUS=2", "-o",
           "p.cl");
    FINISH_DRAFT("global: ? ?", "global: 320 200", "float4[?,?] image random ? ?",
                 "uchar4[320,200] image bgra unorm_int8 file frame.bin", "sampler_t ?",
                 "sampler_t nearest edge", "float4[?,?] image output",
                 "float[320,200] image output\nexpect: out expected.bin");
    assert_checked_and_timed((float *)sums, (size_t)WIDTH * HEIGHT, "out\\[");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_sparse_product_with_a_million_rows, 0, 2);
    tcase_add_loop_test(tests, a_kernel_that_takes_a_struct_of_56_bytes, 0, 2);
    tcase_add_loop_test(tests, an_image_kernel_with_a_header_and_a_macro, 0, 2);
}
