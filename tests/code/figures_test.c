/* Registers, spills, occupancy and line tables, from small cases in each vendor's form. */
#include "code/compilers/amd_chip.h"
#include "code/compilers/nvidia.h"
#include "code/readers/intel_resources.h"
#include "code/readers/line_table.h"
#include "code/readers/reader.h"
#include "os/system.h"
#include "support/cli.h"
#include "support/suite.h"

static const struct {
    const char *code;
    gint64 registers;
} operands[] = {
    {"(W) mov (1|M0) r6.4<1>:ud r9.3<0;1,0>:d", 2},
    {"add (16|M0) r10.0<1>:d r20.0<8;8,1>:d r2.0<16;16,1>:uw", 5},
    {"mad (16|M0) r10.0<1>:f r10.0<8;1>:f -r20.0<0;0>:f r30.0<1>:f", 5},
    {"mov (8|M0) r10.0<2>:ud (abs)r20.0<8;8,1>:ud", 3},
    {"or (1|M0) cr0.0<1>:ud cr0.0<0;1,0>:ud 0x4C0:uw", 0},
    {"send.dc1 (16|M0) r40 r30 null 0x0 0x04405C00 // wr:2+0, rd:4; untyped surface read", 6},
    {"sends (8|M0) null:ud r30 r40 0x4A 0x020F0001 // wr:1h+3, rd:0; hword scratch block write x3",
     4},
    /* Registers of 64 bytes. */
    {"add (32|M0) r10.0<1>:d r20.0<1;1,0>:d 1:w\nmov (16|M0) r30.0<1>:d 0:w", 5},
};

START_TEST(intels_registers_are_those_that_operands_cover)
{
    g_autofree char *text = g_strconcat(".kernel k\n", operands[_i].code,
                                        "\n.kernel other\nmov (8|M0) r99.0<1>:d 0:w\n", NULL);
    g_autoptr(Listing) listing = read_gen(text);
    ck_assert_int_eq(listing_kernel(listing, "k")->resources.registers, operands[_i].registers);
}
END_TEST

#define SPILL(descriptor, units)                                                                   \
    "send.dc0 (8|M0) null r2 r3 0x40 " descriptor                                                  \
    " // wr:1h+1, rd:0; hword scratch block write " units "\n"
#define INFO(environment, buffers)                                                                 \
    "- name: k\nexecution_env:\ngrf_count: 128\n" environment "simd_size: 16\n" buffers
#define SCRATCH "per_thread_memory_buffers:\n- type: scratch\nusage: single_space\nsize: 4096\n"

static const struct {
    const char *code, *info;
    gint64 spill_bytes, private_bytes;
} scratch[] = {
    {"", INFO("", ""), 0, 0},
    {SPILL("0x020F0000", "x2") SPILL("0x020F0002", "x2"), INFO("", SCRATCH), 128, 0},
    /* Private arrays come first. */
    {SPILL("0x020F0020", "x1"), INFO("", SCRATCH), 32, 64},
    {"", INFO("", SCRATCH), 0, UNKNOWN},
    {"send.ugm (16|M0) null r2 r3:1 a0.2 0x0 // wr:1+1, rd:0; store.ugm.d32.a32.ss[a0.2]\n",
     INFO("", SCRATCH), UNKNOWN, UNKNOWN},
    {"", INFO("private_size: 1600\nspill_size: 192\n", SCRATCH), 192, 100},
    {"", INFO("spill_size: 192\n", SCRATCH), 192, 0},
    {"", INFO("", "per_thread_memory_buffers:\n- type: global\nusage: private_space\nsize: 1200\n"),
     0, 1200},
};

START_TEST(intels_spills_are_not_the_size_of_the_scratch_space)
{
    g_autofree char *text = g_strconcat(".kernel k\n", scratch[_i].code, "nop\n", NULL);
    g_autoptr(Listing) listing = read_gen(text);
    intel_read_info(listing, scratch[_i].info);
    const Resources *found = &listing_kernel(listing, "k")->resources;
    ck_assert_int_eq(found->spill_bytes, scratch[_i].spill_bytes);
    ck_assert_int_eq(found->private_bytes, scratch[_i].private_bytes);
    ck_assert_int_eq(found->simd_width, 16);
}
END_TEST

static const struct {
    const char *name;
    unsigned major;
    bool has_images;
    gint64 width, registers, local_bytes, occupancy, most;
    OccupancyLimit limit;
} chips[] = {
    {"gfx803", 8, true, 64, 24, 0, 10, 10, LIMIT_NONE},
    {"gfx90a:sramecc+:xnack-", 9, true, 64, 128, 1024, 4, 8, LIMIT_REGISTERS},
    {"gfx942", 9, false, 64, 16, 32768, 2, 8, LIMIT_LOCAL_MEMORY},
    {"gfx9-4-generic", 9, false, 64, 16, 0, 8, 8, LIMIT_NONE},
    {"gfx1010", 10, true, 32, 64, 0, 16, 20, LIMIT_REGISTERS},
    {"gfx10-3-generic", 10, true, 32, 128, 16384, 8, 16, LIMIT_REGISTERS},
    {"gfx1100", 11, true, 32, 128, 32768, 8, 16, LIMIT_LOCAL_MEMORY},
};

START_TEST(an_amd_target_tells_its_chip)
{
    const AmdChip chip = amd_chip_of(chips[_i].name);
    ck_assert_uint_eq(chip.major, chips[_i].major);
    ck_assert(amd_chip_has_images(chip) == chips[_i].has_images);
    Resources resources = {.registers = chips[_i].registers,
                           .local_bytes = chips[_i].local_bytes,
                           .simd_width = chips[_i].width,
                           .occupancy = chips[_i].occupancy};
    amd_chip_explain_occupancy(chip, &resources);
    ck_assert_int_eq(resources.most_occupancy, chips[_i].most);
    ck_assert_int_eq(resources.occupancy_limit, chips[_i].limit);
}
END_TEST

static const struct {
    const char *chip;
    gint64 registers, local_bytes, occupancy;
    OccupancyLimit limit;
} multiprocessors[] = {
    {"sm_90", 32, 0, 16, LIMIT_NONE},
    {"sm_90", 72, 0, 6, LIMIT_REGISTERS},
    {"sm_90", 255, 0, 2, LIMIT_REGISTERS},
    {"sm_90", 32, 32768, 12, LIMIT_LOCAL_MEMORY},
    {"sm_75", 32, 32768, 4, LIMIT_LOCAL_MEMORY},
};

START_TEST(nvidias_occupancy_is_of_whole_work_groups)
{
    Resources resources = {.registers = multiprocessors[_i].registers,
                           .local_bytes = multiprocessors[_i].local_bytes};
    nvidia_add_occupancy(multiprocessors[_i].chip, &resources);
    ck_assert_int_eq(resources.occupancy, multiprocessors[_i].occupancy);
    ck_assert_int_eq(resources.occupancy_limit, multiprocessors[_i].limit);
}
END_TEST

/* Intel's newer binaries are laid out like this object file: each kernel has its own section, and
 * the one line table is relocated against them. */
START_TEST(a_line_table_is_divided_among_its_kernels)
{
    enter_sandbox();
    write_file("k.s", ".file 1 \"folder/k.cl\"\n"
                      ".section .text.first,\"ax\"\n.loc 1 2 5\nnop\n"
                      ".section .text.second,\"ax\"\n.loc 1 7 3\nnop\n.skip 15\n.loc 1 9 1\nnop\n");
    /* Its number for the relocation of an address is Intel's too. */
    g_autofree char *architecture = os_architecture();
    if (!have(g_str_equal(architecture, "x86_64"), "an x86-64 assembler"))
        return;
    g_free(shell("cc -c k.s"));
    g_autofree char *bytes = NULL;
    size_t size = 0;
    ck_assert(g_file_get_contents("k.o", &bytes, &size, NULL));
    g_autoptr(Listing) listing = read_gen(".kernel second\nnop\nnop\n.kernel first\nnop\n");
    line_table_read_elf(listing, bytes, size);
    static const guint lines[] = {7, 9, 2};
    for (guint i = 0; i < G_N_ELEMENTS(lines); i++)
        ck_assert_uint_eq(listing_at(listing, i)->position.line, lines[i]);
    ck_assert_str_eq(listing_at(listing, 2)->position.file, "k.cl");
    ck_assert_uint_eq(listing_at(listing, 2)->position.column, 5);

    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 200; i++) {
        g_autofree char *damaged = g_memdup2(bytes, size);
        damaged[g_rand_int_range(random, 0, (gint32)size)] = (char)g_rand_int(random);
        line_table_read_elf(listing, damaged, size);
        line_table_read_bundle(listing, damaged, size);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, intels_registers_are_those_that_operands_cover, 0,
                        (int)G_N_ELEMENTS(operands));
    tcase_add_loop_test(tests, intels_spills_are_not_the_size_of_the_scratch_space, 0,
                        (int)G_N_ELEMENTS(scratch));
    tcase_add_loop_test(tests, an_amd_target_tells_its_chip, 0, (int)G_N_ELEMENTS(chips));
    tcase_add_loop_test(tests, nvidias_occupancy_is_of_whole_work_groups, 0,
                        (int)G_N_ELEMENTS(multiprocessors));
    tcase_add_test(tests, a_line_table_is_divided_among_its_kernels);
}
