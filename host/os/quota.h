/* The processor time that Linux's control groups allow, as containers set it. */
#pragma once

/* The quota in cores, rounded up; INT_MAX for none. `root` is where the groups are mounted, and
 * `membership` is the text of /proc/self/cgroup. */
int quota_in_cores(const char *root, const char *membership);
