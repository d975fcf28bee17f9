/* Checks an argument against a type that the driver only names: a typedef, an enum or a struct. */
#pragma once

#include "launch/launch.h"
#include "opencl/kernel.h"

/* What is wrong with the variant's argument `index`, in words that follow the type's name; or NULL.
 * Only what the driver's own compiler bears out counts as wrong. */
char *layout_problem(const Runtime *runtime, const Launch *launch, const Variant *variant,
                     guint index, const KernelArg *real);
