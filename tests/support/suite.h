/* Every test program defines add_tests(); the shared main() runs what it adds. */
#pragma once

#include <check.h>

void add_tests(TCase *tests);
