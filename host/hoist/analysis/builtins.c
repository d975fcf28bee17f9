#include "hoist/analysis/builtins.h"

#include <string.h>

#define PURE(price) {.cost = (price), .is_known = true}
#define IMPURE(what, ...) {EFFECT_WRITES | EFFECT_RISKY | (what), 20, __VA_ARGS__}

/* The first row that fits counts. A name that ends in * is a prefix. */
static const struct {
    const char *names;
    Builtin builtin;
} rows[] = {
    {"get_work_dim get_global_size get_global_id get_local_size get_local_id get_num_groups "
     "get_group_id get_global_offset get_enqueued_local_size get_global_linear_id "
     "get_local_linear_id get_image_width get_image_height get_image_depth get_image_dim "
     "get_image_array_size get_image_channel_order get_image_channel_data_type "
     "get_sub_group_size get_max_sub_group_size get_num_sub_groups get_sub_group_id "
     "get_sub_group_local_id __builtin_inf* __builtin_nan* __builtin_huge_val*",
     PURE(0)},
    {"abs abs_diff add_sat hadd rhadd clamp clz ctz mad_hi mad_sat max min mul_hi rotate sub_sat "
     "upsample popcount mad24 mul24 fabs fmax fmin copysign ceil floor rint trunc fma mad sign "
     "step degrees radians isequal isnotequal isgreater isgreaterequal isless islessequal "
     "islessgreater isfinite isinf isnan isnormal isordered isunordered signbit any all "
     "bitselect select shuffle shuffle2 nan convert_char* convert_uchar* convert_short* "
     "convert_ushort* convert_int* convert_uint* convert_long* convert_ulong* convert_half* "
     "convert_float* convert_double*",
     PURE(2)},
    {"dot cross mix round fdim maxmag minmag ldexp ilogb logb nextafter", PURE(6)},
    {"sqrt rsqrt smoothstep length distance normalize fast_length fast_distance fast_normalize "
     "native_cos native_divide native_exp native_exp2 native_exp10 native_log native_log2 "
     "native_log10 native_powr native_recip native_rsqrt native_sin native_sqrt native_tan "
     "half_cos half_divide half_exp half_exp2 half_exp10 half_log half_log2 half_log10 half_powr "
     "half_recip half_rsqrt half_sin half_sqrt half_tan",
     PURE(16)},
    {"acos acosh acospi asin asinh asinpi atan atan2 atanh atanpi atan2pi cbrt cos cosh cospi erf "
     "erfc exp exp2 exp10 expm1 fmod hypot lgamma log log2 log10 log1p pow pown powr remainder "
     "rootn sin sinh sinpi tan tanh tanpi tgamma",
     PURE(60)},
    {"vload2 vload3 vload4 vload8 vload16 vload_half* vloada_half*",
     {EFFECT_RISKY | EFFECT_LOADS, 8, .reads = true, .is_known = true}},
    {"read_imagef read_imagei read_imageui read_imageh",
     {EFFECT_RISKY | EFFECT_LOADS, 20, .is_known = true}},
    {"vstore2 vstore3 vstore4 vstore8 vstore16 vstore_half* vstorea_half* fract frexp lgamma_r "
     "modf remquo sincos",
     IMPURE(0, .writes = true, .is_known = true)},
    {"write_imagef write_imagei write_imageui write_imageh printf prefetch",
     IMPURE(0, .is_known = true)},
    {"barrier work_group_barrier sub_group_barrier", IMPURE(EFFECT_BARRIER, .is_known = true)},
    {"sub_group_* work_group_* intel_sub_group_*",
     IMPURE(EFFECT_BARRIER, true, true, .is_known = true, .is_collective = true)},
    {"atomic_add atomic_sub atomic_xchg atomic_inc atomic_dec atomic_cmpxchg atomic_min atomic_max "
     "atomic_and atomic_or atomic_xor atom_* mem_fence read_mem_fence write_mem_fence "
     "async_work_group_copy async_work_group_strided_copy wait_group_events",
     IMPURE(EFFECT_BARRIER, true, true, .is_known = true)},
    {"atomic_*", IMPURE(EFFECT_FENCE, true, true, .is_known = true)},
};

static bool is_listed(const char *name, const char *names)
{
    for (const char *at = names; *at; at += strspn(at, " ")) {
        const size_t length = strcspn(at, " *");
        if (strncmp(name, at, length) == 0 && (at[length] == '*' || !name[length]))
            return true;
        at += strcspn(at, " ");
    }
    return false;
}

Builtin builtin_named(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        if (is_listed(name, rows[i].names))
            return rows[i].builtin;
    return (Builtin)IMPURE(EFFECT_FENCE, true, true, .is_known = false);
}
