/* The pragmas that say whether a multiplication may be fused with an addition. */
#pragma once

#include "hoist/analysis/unit.h"

/* Whether the token is part of such a pragma, or names a macro that writes one. */
bool contraction_is_set_by(const Unit *unit, const File *file, int at);
