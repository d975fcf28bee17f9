/* Stored runs that several suites need. */
#pragma once

/* Makes every run under `folder` one of the machine with this id. */
void move_to_machine(const char *folder, const char *id);

/* Enters a sandbox, and stores in results the kernels "often" and "long" of an application, on the
 * devices "Fast" and "Slow". The second crashes on "Slow". */
void store_an_application(void);

/* Stores licm/float from a device that misses sin, and from another only cos with one work-item. */
void store_a_whole_and_a_partial_run(void);
