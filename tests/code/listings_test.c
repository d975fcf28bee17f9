/* The readers and the loop analysis, on what real compilers made of the project's own kernels, and
 * on small cases written for it. */
#include <math.h>

#include "code/analysis/work.h"
#include "code/readers/reader.h"
#include "report/listing.h"
#include "run/detail.h"
#include "support/cli.h"
#include "support/mutate.h"
#include "support/suite.h"
#include "verdict/verdict.h"

static const struct {
    const char *file;
    Listing *(*read)(const char *text);
    double plain, hand;
} guarded[] = {
    {"guarded.ptx", read_ptx, 19.75, 5.75},
    {"guarded.sass", read_sass, 88, 4.75},
    {"guarded.amdgcn", read_amdgcn, 100, 8},
    {"guarded.gen", read_gen, 51, 8},
};

static char *read_sample(const char *name)
{
    g_autofree char *path = g_build_filename(SOURCE_DIR, "tests/code/listings", name, NULL);
    return read_file(path);
}

/* Takes the listing. NULL when it lacks a kernel. */
static Cell *analyse_with_source(Listing *listing, const char *source)
{
    g_autoptr(Compiled) compiled = compiled_new(listing, source);
    if (!listing_kernel(listing, "plain") || !listing_kernel(listing, "hand"))
        return NULL;
    Cell *cell = cell_new("p", "", SHAPE_PARALLEL, EVIDENCE_CODE);
    cell->variants[ROLE_PLAIN].kernel = g_strdup("plain");
    cell->variants[ROLE_HAND].kernel = g_strdup("hand");
    work_record((const Compiled *[]){compiled, compiled, NULL}, true, cell);
    return cell;
}

static Cell *analyse_pair(Listing *listing)
{
    return analyse_with_source(listing, "");
}

START_TEST(each_instruction_set_gives_the_work_of_a_trip)
{
    g_autofree char *text = read_sample(guarded[_i].file);
    Listing *listing = guarded[_i].read(text);
    g_autoptr(Cell) cell = analyse_pair(listing);
    ck_assert_pstr_eq(cell->doubt, NULL);
    ck_assert_double_eq(cell->variants[ROLE_PLAIN].loop_work, guarded[_i].plain);
    ck_assert_double_eq(cell->variants[ROLE_HAND].loop_work, guarded[_i].hand);
    ck_assert(cell->variants[ROLE_PLAIN].loop_accesses > 0 &&
              cell->variants[ROLE_HAND].loop_accesses == 0);
}
END_TEST

static bool is_a_count(double work)
{
    return isfinite(work) && work > 0;
}

START_TEST(damaged_listings_give_a_count_or_a_doubt)
{
    g_autofree char *text = read_sample(guarded[_i].file);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 300; i++) {
        g_autofree char *damaged = mutate(random, text);
        Listing *listing = guarded[_i].read(damaged);
        g_autoptr(Cell) cell = analyse_pair(listing);
        ck_assert(!cell || cell->doubt || is_a_count(cell->variants[ROLE_PLAIN].loop_work));
    }
}
END_TEST

#define BEGIN "ld.param.u32 %n, [n];\nmov.u32 %i, 0;\n"
#define WORK "mul.f32 %a, %a, %a;\n"
#define CLOSE(step) "add.s32 %i, %i, " step ";\nsetp.lt.u32 %p, %i, %n;\n@%p bra top;\n"

static const struct {
    const char *body;
    double work; /* UNKNOWN for a doubt */
} shapes[] = {
    {BEGIN "top:\n" WORK CLOSE("1") "ret;\n", 4},
    /* Unrolled by four, with a loop for the rest. */
    {BEGIN "top:\n" WORK WORK WORK WORK CLOSE(
         "4") "and.b32 %r, %n, 3;\nrest:\n" WORK
              "add.s32 %r, %r, -1;\nsetp.ne.s32 %q, %r, 0;\n@%q bra rest;\nret;\n",
     1.75},
    /* An inner loop of five passes. */
    {BEGIN "top:\nmov.u32 %k, 0;\nin:\n" WORK
           "add.s32 %k, %k, 1;\nsetp.lt.u32 %q, %k, 5;\n@%q bra in;\n" CLOSE("1") "ret;\n",
     24},
    /* A call counts with its function. */
    {BEGIN "top:\ncall.uni helper, ();\n" CLOSE("1") "ret;\n", 7},
    /* Work that was hoisted into a loop on data is not the probe's loop. */
    {BEGIN
     "early:\nld.global.u32 %d, [%x];\nsetp.ne.s32 %q, %d, 0;\n@%q bra early;\ntop:\n" WORK CLOSE(
         "1") "ret;\n",
     4},
    /* A block that lies out of order makes a backward branch, and no loop. */
    {BEGIN "bra late;\nback:\n" WORK "ret;\nlate:\nbra back;\n", UNKNOWN},
    {BEGIN "top:\n@%q brx.idx %i, table;\n" CLOSE("1") "ret;\n", UNKNOWN},
    {BEGIN "top:\ncall.uni elsewhere, ();\n" CLOSE("1") "ret;\n", UNKNOWN},
};

START_TEST(loops_are_told_from_what_only_looks_like_them)
{
    g_autofree char *text =
        g_strconcat(".func helper()\n" WORK WORK "ret;\n.entry hand()\n.entry plain()\n",
                    shapes[_i].body, NULL);
    Listing *listing = read_ptx(text);
    g_autoptr(Cell) cell = analyse_pair(listing);
    ck_assert_double_eq(cell->variants[ROLE_PLAIN].loop_work, shapes[_i].work);
    ck_assert((cell->doubt != NULL) == (shapes[_i].work == UNKNOWN));
}
END_TEST

#define GEN(loop)                                                                                  \
    ".kernel hand\n.kernel plain\n(W) mov (1|M0) r9.2<1>:d 0:w\nL16:\n" loop                       \
    "(W&f0.0) jmpi L16\n(W) send.gtwy (1|M0) null r127 null:0 0x0 0x02000010 {EOT}\n"
#define GEN_ADD(opcode, result, step)                                                              \
    "(W) " opcode " (1|M0) " result "<1>:d r9.2<0;1,0>:d " step ":w\n"
#define GEN_TEST(counter)                                                                          \
    "(W) cmp (32|M0) (lt)f0.0 null<1>:ud " counter "<0;1,0>:ud r3.2<0;1,0>:ud\n"
#define AMD(loop)                                                                                  \
    "hand:\nplain:\ns_load_b32 s2, s[0:1], 0x8\ns_mov_b32 s3, 0\n.L1:\ns_add_co_i32 s3, s3, 1\n"   \
    "s_cmp_ge_i32 s3, s2\n" loop "s_cbranch_scc0 .L1\ns_endpgm\n"                                  \
    ".amdhsa_kernel plain\n.amdhsa_kernel hand\n"

static const struct {
    Listing *(*read)(const char *text);
    const char *text;
    double work; /* UNKNOWN for a doubt */
} idioms[] = {
    /* A guarded scalar jump may fall through. */
    {read_gen, GEN(GEN_ADD("add", "r9.2", "1") GEN_TEST("r9.2")), 3},
    /* A wide counter is tested in halves. */
    {read_gen,
     GEN(GEN_ADD("addc", "r9.2", "1") GEN_TEST(
         "r9.2") "(W) cmp (16|M16) (eq)f0.0 null<1>:d r9.3<0;1,0>:d r3.3<0;1,0>:d\n(W&f0.0) cmp "
                 "(16|M0) (eq)f0.0 null<1>:d r9.3<0;1,0>:d r3.3<0;1,0>:d\n"),
     4},
    /* The last of four trips is tested. */
    {read_gen, GEN(GEN_ADD("or", "r9.3", "3") GEN_ADD("add", "r9.2", "4") GEN_TEST("r9.3")), 1},
    /* These sums leave the condition alone. */
    {read_amdgcn, AMD("s_add_nc_u64 s[4:5], s[4:5], 64\n"), 4},
    {read_amdgcn, AMD("s_add_f32 s4, s4, s5\n"), 4},
    /* A far jump is no return. */
    {read_amdgcn,
     AMD("s_cbranch_vccz .L2\ns_add_co_ci_u32 s7, s7, 0\ns_wait_alu 0xfffe\ns_setpc_b64 "
         "s[6:7]\n.L2:\n"),
     UNKNOWN},
};

START_TEST(each_vendors_way_of_counting_is_followed)
{
    g_autoptr(Cell) cell = analyse_pair(idioms[_i].read(idioms[_i].text));
    ck_assert_double_eq(cell->variants[ROLE_PLAIN].loop_work, idioms[_i].work);
}
END_TEST

/* The first line is the loop's, and the second its body. */
static Cell *analyse_loop(const char *heading, const char *code)
{
    g_autofree char *source = g_strconcat("#line 1 \"k.cl\"\n", heading, "\nbody;\n", NULL);
    g_autofree char *text = g_strconcat(".file 1 \"k.cl\"\n.entry hand()\n.entry plain()\n" BEGIN,
                                        code, "ret;\n", NULL);
    return analyse_with_source(read_ptx(text), source);
}

#define BODY(work) ".loc 1 2 1\n" work ".loc 1 1 1\n"
#define FOUR "top:\n" BODY(WORK WORK WORK WORK)
#define REST                                                                                       \
    "and.b32 %r, %n, 3;\nrest:\n" BODY(WORK) "add.s32 %r, %r, -1;\nsetp.ne.s32 %q, %r, 0;\n"       \
                                             "@%q bra rest;\n"
#define UP_TO(step, end) "add.s32 %i, %i, " step ";\nsetp.lt.u32 %p, %i, " end ";\n@%p bra top;\n"

static const struct {
    const char *heading, *code;
    gint64 unrolled;
} unrollings[] = {
    /* The four parts of a vector. */
    {"for (i = 0; i < n; i += STEP)", FOUR CLOSE("4"), 1},
    {"while (i < n)", FOUR CLOSE("4"), 1},
    {"for (i = 0; i < 100; i++)", FOUR UP_TO("16", "1600"), 1},
    /* Four trips. */
    {"while (i < n)", FOUR CLOSE("4") REST, 4},
    {"for (i = 0; i < 100; i++)", FOUR UP_TO("16", "400"), 4},
    /* The same, where the compiler merged some of the copies. */
    {"for (i = 0; i < n; i++)", "top:\n" BODY(WORK WORK WORK) CLOSE("4") REST, 4},
    {"for (i = 0; i < 200; i += 2)", "top:\n" BODY(WORK WORK WORK) UP_TO("8", "200"), 4},
};

START_TEST(unrolling_is_told_from_a_vector)
{
    g_autoptr(Cell) cell = analyse_loop(unrollings[_i].heading, unrollings[_i].code);
    g_autoptr(Detail) detail = detail_of(&cell->variants[ROLE_PLAIN]);
    ck_assert_uint_eq(detail->loops->len, 1);
    ck_assert_int_eq(((const CountedLoop *)detail->loops->pdata[0])->unrolled,
                     unrollings[_i].unrolled);
}
END_TEST

START_TEST(the_short_listing_opens_with_the_loop_of_the_source)
{
    g_autoptr(Cell) cell =
        analyse_loop("for (i = 0; i < n; i++)",
                     "builtin:\n" BODY(WORK "@%q bra builtin;\n") WORK FOUR CLOSE("1"));
    g_autofree char *text = listing_text(cell, ROLE_PLAIN, true);
    ck_assert(g_str_has_prefix(text, "  | top:\n"));
    assert_holds(text, "| builtin:\n");
}
END_TEST

/* What nvdisasm prints for sm_50: pairs in braces, CAL, and a stack of places to meet at. */
START_TEST(old_sass_is_followed)
{
    Listing *listing = read_sass(
        ".section .text.hand,\"ax\"\nhand:\n.section .text.plain,\"ax\"\nplain:\n"
        "/*0008*/ { MOV R0, RZ ;\n/*0010*/ PBK `(.L_out) }\n.L_top:\n"
        "/*0018*/ { IADD32I R0, R0, 0x2 ;\n/*0028*/ SSY `(.L_met) }\n"
        "/*0030*/ @!P1 SYNC (*\"BRANCH_TARGETS .L_met\"*) }\n/*0038*/ CAL `(helper) ;\n"
        "/*0048*/ SYNC (*\"BRANCH_TARGETS .L_met\"*);\n.L_met:\n"
        "/*0050*/ { ISETP.GE.U32.AND P0, PT, R0, c[0x0] [0x150], PT ;\n/*0058*/ STG.E [R4], R2 }\n"
        "/*0068*/ @P0 BRK (*\"BRANCH_TARGETS .L_out\"*);\n/*0070*/ BRA `(.L_top) ;\n.L_out:\n"
        "/*0078*/ EXIT ;\nhelper:\n/*0088*/ FMUL R2, R2, R2 ;\n/*0090*/ FMUL R2, R2, R2 "
        ";\n/*0098*/ RET ;\n");
    g_autoptr(Cell) cell = analyse_pair(listing);
    ck_assert_pstr_eq(cell->doubt, NULL);
    ck_assert_double_eq(cell->variants[ROLE_PLAIN].loop_work, (9 + 3) / 2.0);
    ck_assert_double_eq(cell->variants[ROLE_PLAIN].loop_accesses, 0.5);
    ck_assert_int_eq(cell->variants[ROLE_PLAIN].resources.code_bytes, 0xa0);
}
END_TEST

START_TEST(a_listing_is_whole_and_marks_what_the_other_lacks)
{
    g_autoptr(GString) text =
        g_string_new(".entry hand()\n" BEGIN "div.rn.f32 %a, %a, %b;\nround:\n" WORK WORK
                     "add.s32 %i, %i, 2;\nsetp.lt.u32 %p, %i, %n;\n@%p bra round;\nret;\n.entry "
                     "plain()\n" BEGIN);
    for (int i = 0; i < 200; i++)
        g_string_append_printf(text, "xor.b32 %%x, %%x, %d;\n", i);
    g_string_append(text, "top:\ndiv.rn.f32 %a, %a, %b;\n" WORK CLOSE("1") "ret;\n");
    g_autoptr(Cell) cell = analyse_pair(read_ptx(text->str));
    g_autofree char *plain = listing_text(cell, ROLE_PLAIN, false),
                    *hand = listing_text(cell, ROLE_HAND, false);
    assert_holds(plain, "xor.b32 %x, %x, 199\n");
    assert_holds(plain, "- |   div.rn.f32 %a, %a, %b\n  |   mul.f32");
    assert_holds(hand, "+   div.rn.f32");
    assert_lacks(hand, "+ |");

    /* A stored listing may be damaged. */
    cell->variants[ROLE_PLAIN].detail[40] ^= 1;
    cell->variants[ROLE_PLAIN].detail[100] = '\0';
    ck_assert_ptr_null(listing_text(cell, ROLE_PLAIN, false));
}
END_TEST

static const struct {
    double work[ROLE_COUNT], accesses;
    Verdict verdict;
} counts[] = {
    {{5, 4, 40}, 0, VERDICT_YES},        {{20, 4, 40}, 0, VERDICT_PARTIAL},
    {{38, 4, 40}, 0, VERDICT_NO},        {{4, 4, 4}, 0, VERDICT_UNCLEAR},
    {{10, 4, 4000}, 0, VERDICT_UNCLEAR}, {{20, 4, 0}, 0, VERDICT_FASTER},
    {{20, 20, 0}, 0, VERDICT_SAME},      {{20, 20, 0}, 4, VERDICT_UNCLEAR},
    {{20, 40, 0}, 4, VERDICT_UNCLEAR},
};

START_TEST(counts_claim_no_more_than_they_show)
{
    g_autoptr(Cell) cell = cell_new("p", "", SHAPE_PARALLEL, EVIDENCE_CODE);
    for (Role role = 0; role < ROLE_COUNT && counts[_i].work[role] > 0; role++) {
        Measurement *variant = &cell->variants[role];
        variant->kernel = g_strdup(role_names[role]);
        variant->loop_work = variant->loop_least = counts[_i].work[role];
        variant->loop_accesses = counts[_i].accesses;
    }
    const Judgement judgement = judge_cell(cell);
    ck_assert_int_eq(judgement.verdict, counts[_i].verdict);
    ck_assert(!judgement.has_speedup);
}
END_TEST

/* Each is faster, the same or `yes` by its counts, but for one figure of the kernel that wins. */
static const struct {
    double work[ROLE_COUNT], accesses[ROLE_CONTROL];
    Resources hand;
    const char *reason;
} handicaps[] = {
    {{29, 56}, {4, 16}, {}, "memory accesses"},
    {{40, 20}, {8, 1}, {}, "memory accesses"},
    {{40, 20}, {0, 0}, {.spill_bytes = 64, .simd_width = 16, .occupancy = 8}, "spills"},
    {{40, 20}, {0, 0}, {.simd_width = 8, .occupancy = 8}, "SIMD width"},
    {{40, 20}, {0, 0}, {.simd_width = 16, .occupancy = 4}, "occupancy"},
    {{20, 20}, {0, 0}, {.simd_width = 16, .occupancy = 16}, "occupancy"},
    {{5, 4, 40}, {1, 0}, {.simd_width = 16, .occupancy = 8}, "memory accesses"},
    {{4, 4, 40}, {0, 0}, {.simd_width = 32, .occupancy = 8}, "SIMD width"},
};

START_TEST(counts_decide_nothing_that_something_else_could)
{
    g_autoptr(Cell) cell = cell_new("p", "", SHAPE_PARALLEL, EVIDENCE_CODE);
    for (Role role = 0; role < ROLE_COUNT && handicaps[_i].work[role] > 0; role++) {
        Measurement *variant = &cell->variants[role];
        variant->kernel = g_strdup(role_names[role]);
        variant->loop_work = variant->loop_least = handicaps[_i].work[role];
        variant->loop_accesses = role < ROLE_CONTROL ? handicaps[_i].accesses[role] : 0;
        variant->resources =
            role == ROLE_HAND ? handicaps[_i].hand : (Resources){.simd_width = 16, .occupancy = 8};
    }
    const Judgement judgement = judge_cell(cell);
    ck_assert_int_eq(judgement.verdict, VERDICT_UNCLEAR);
    assert_holds(judgement.reason, handicaps[_i].reason);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, old_sass_is_followed);
    tcase_add_test(tests, a_listing_is_whole_and_marks_what_the_other_lacks);
    tcase_add_loop_test(tests, counts_decide_nothing_that_something_else_could, 0,
                        (int)G_N_ELEMENTS(handicaps));
    tcase_add_loop_test(tests, each_instruction_set_gives_the_work_of_a_trip, 0,
                        (int)G_N_ELEMENTS(guarded));
    tcase_add_loop_test(tests, damaged_listings_give_a_count_or_a_doubt, 0,
                        (int)G_N_ELEMENTS(guarded));
    tcase_add_loop_test(tests, loops_are_told_from_what_only_looks_like_them, 0,
                        (int)G_N_ELEMENTS(shapes));
    tcase_add_loop_test(tests, each_vendors_way_of_counting_is_followed, 0,
                        (int)G_N_ELEMENTS(idioms));
    tcase_add_loop_test(tests, unrolling_is_told_from_a_vector, 0, (int)G_N_ELEMENTS(unrollings));
    tcase_add_test(tests, the_short_listing_opens_with_the_loop_of_the_source);
    tcase_add_loop_test(tests, counts_claim_no_more_than_they_show, 0, (int)G_N_ELEMENTS(counts));
}
