/* The judge that compiles the variants for targets, and compares what is in their loops. Nothing is
 * run, so its answers are code evidence and have no speed-up. */
#pragma once

#include "hoist/judge.h"
#include "runner/pool.h"

/* Borrows the DeviceHandle *. */
Judge *counting_judge_new(const GPtrArray *handles, const PoolSettings *settings);
