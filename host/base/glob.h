/* Probe names as users give them. */
#pragma once

/* Whether `glob` names the probe, or the sweep or family that it belongs to, in any letter case. */
bool glob_names(const char *glob, const char *name);

/* The same for any of the NULL-ended `globs`. No globs at all name every probe. */
bool globs_name(const char *const *globs, const char *name);
