/* Registers copies of the scripted driver; tests/driver/README.md describes their scripts. */
#pragma once

#include <glib.h>

/* Writes drivers/NAME.so, its script and drivers/NAME.icd in the sandbox, and makes that folder the
 * loader's only one. Calling it again for the same name plays a driver update. */
void script_driver(const char *name, const char *script);

/* Adds an entry for any library to the same folder. */
void register_driver(const char *name, const char *library);

/* What its `journal` lines have written so far; "" for nothing. */
char *driver_journal(const char *name);

/* A headerless probe with all three kernels. Real drivers can run it too. */
void write_probe(const char *path);

/* Enters a sandbox with the driver "acme" and the probes a.cl, bad.cl and c.cl. */
void set_scene(const char *format, ...) G_GNUC_PRINTF(1, 2);
#define THREE_PROBES "a.cl", "bad.cl", "c.cl"

/* Enters a sandbox whose only driver is the system's PoCL. */
void use_pocl(void);

/* Makes a driver from tools/drivers the only one; false when it is not installed. */
bool use_extra_driver(const char *name);
