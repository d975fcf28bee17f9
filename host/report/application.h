/* Single kernels, such as an application's: what each costs, and what they cost together. */
#pragma once

#include "format/page.h"
#include "results/index.h"

/* The single kernels among the rows (Row *), the greatest share of their application first. */
GPtrArray *kernels_in(const GPtrArray *rows);

/* Nanoseconds for all of the application's launches of it, or NAN. */
double kernel_total_time(const Row *row);

void kernels_page(Page *page, const GPtrArray *kernels);

/* What the application's kernels would cost on each device; nothing for other kernels. */
void kernels_compare(Page *page, const GPtrArray *devices, const GPtrArray *kernels);
