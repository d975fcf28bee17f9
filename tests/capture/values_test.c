/* Whatever bytes an application passes, their arg line gives the same bytes back. */
#include "capture/values.h"
#include "launch/inputs.h"
#include "probe/arg_line.h"
#include "support/suite.h"

static const char *const types[] = {"char", "uchar2", "short4", "uint",   "long",   "ulong2",
                                    "half", "half8",  "float",  "float4", "double", "double2"};

START_TEST(random_values_read_back_bit_for_bit)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    unsigned lanes = 0;
    const size_t scalar = type_parse(types[_i], &lanes)->size, size = scalar * lanes;
    guint in_words = 0;
    for (int trial = 0; trial < 300; trial++) {
        /* These bytes make zeros, subnormals, infinities and NaNs likely. */
        static const guint8 edges[] = {0, 0, 0x80, 0x7F, 0xFF, 0xF0, 0x7C, 1};
        guint8 bytes[16];
        g_assert(size <= sizeof bytes);
        for (size_t i = 0; i < size; i++)
            bytes[i] = trial % 2 ? edges[g_rand_int(random) % 8] : (guint8)g_rand_int(random);
        g_autofree char *words = value_words_of(bytes, size, types[_i], NULL);
        in_words += g_str_has_prefix(words, types[_i]);

        g_autofree char *line = g_strconcat("x ", words, NULL);
        g_autoptr(Launch) launch = launch_new("probe", "probe.cl");
        Arg *arg = arg_parse(line, launch, NULL);
        ck_assert_msg(arg, "%s", line);
        g_ptr_array_add(launch->args, arg);
        g_autoptr(Block) value = inputs_make(launch, 0, &launch->range, 1, 0, NULL);
        ck_assert_msg(value->size == size && memcmp(value->data, bytes, size) == 0, "%s", line);
    }
    ck_assert_uint_gt(in_words, 100);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, random_values_read_back_bit_for_bit, 0, (int)G_N_ELEMENTS(types));
}
