/* The judge that times the variants on devices, with the usual workers and intervals. */
#pragma once

#include "hoist/judge.h"
#include "runner/pool.h"

/* Borrows the DeviceHandle *. `shape` is for a probe that does not fix its launch. */
Judge *timing_judge_new(const GPtrArray *handles, const PoolSettings *settings, Shape shape);
