#include "code/compilers/amd_chip.h"

#include <stdlib.h>
#include <string.h>

/* The last two digits are hexadecimal, and one each. */
AmdChip amd_chip_of(const char *name)
{
    if (!g_str_has_prefix(name, "gfx"))
        return (AmdChip){};
    const char *digits = name + strlen("gfx");
    const size_t count = strspn(digits, "0123456789abcdef");
    if (count < 3) {
        char *rest = NULL;
        const unsigned major = (unsigned)strtoul(digits, &rest, 10);
        return (AmdChip){major, *rest == '-' ? (unsigned)strtoul(rest + 1, NULL, 10) : 0, 0};
    }
    g_autofree char *major = g_strndup(digits, count - 2);
    return (AmdChip){(unsigned)strtoul(major, NULL, 10),
                     (unsigned)g_ascii_xdigit_value(digits[count - 2]),
                     (unsigned)g_ascii_xdigit_value(digits[count - 1])};
}

static bool is_mi300_or_later(AmdChip chip)
{
    return chip.major == AMD_VEGA && chip.minor >= 4;
}

bool amd_chip_has_images(AmdChip chip)
{
    return !is_mi300_or_later(chip);
}

typedef struct {
    gint64 waves, registers, granule; /* of a SIMD unit; registers for a wave of 64 */
} RegisterFile;

/* As LLVM's AMDGPUBaseInfo.cpp has them. */
static RegisterFile register_file(AmdChip chip)
{
    const unsigned number = chip.major * 100 + chip.minor * 10 + chip.stepping;
    if (chip.major < AMD_RDNA)
        return is_mi300_or_later(chip) || chip.stepping == 0xa ? (RegisterFile){8, 512, 8}
                                                               : (RegisterFile){10, 256, 4};
    if (number < 1030)
        return (RegisterFile){20, 512, 4};
    return number == 1100 || number == 1101 || number == 1151 || number >= 1200
               ? (RegisterFile){16, 768, 12}
               : (RegisterFile){16, 512, 8};
}

void amd_chip_explain_occupancy(AmdChip chip, Resources *resources)
{
    const RegisterFile file = register_file(chip);
    if (resources->occupancy == UNKNOWN || resources->occupancy > file.waves ||
        resources->simd_width <= 0)
        return;
    const gint64 scale = resources->simd_width == 32 ? 2 : 1, granule = file.granule * scale;
    const gint64 taken = (MAX(resources->registers, 1) + granule - 1) / granule * granule;
    resources->most_occupancy = file.waves;
    /* Before RDNA, scalar registers can be the limit too. */
    resources->occupancy_limit =
        resources->occupancy == file.waves ? LIMIT_NONE
        : resources->local_bytes > 0 && resources->occupancy < file.registers * scale / taken
            ? LIMIT_LOCAL_MEMORY
            : LIMIT_REGISTERS;
}
