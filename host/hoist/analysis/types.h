/* From libclang's types to the unit's. */
#pragma once

#include "hoist/analysis/unit.h"
#include "source/libclang.h"

Type type_read(Unit *unit, CXType type);
