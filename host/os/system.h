/* Everything that goes beyond POSIX and GLib. A port to another system rewrites this folder. */
#pragma once

#include <glib.h>
#include <stdio.h>

/* These return "" when the system does not say. */
char *os_architecture(void);
char *os_cpu_model(void);
char *os_machine_secret(void);

/* The cores that this process may run on, or fewer where its control group has a quota. */
int os_usable_cores(void);

/* Calls `work` for each item, in a thread for each of those cores, and waits for all. */
void os_for_each_on_all_cores(const GPtrArray *items, GFunc work, void *data);

/* Has this thread, and the programs that it starts, give way to the others. */
void os_lower_thread_priority(void);

/* A path that executes this very binary, even after a new one was installed over it. */
const char *os_own_executable(void);

/* The real path of the shared library that holds `symbol`, or "". */
char *os_library_of(const void *symbol);

/* Has this process killed when its parent dies, however that happens. */
void os_die_with_parent(void);

/* Locks an open file or folder until it is closed; false when another process holds it. */
bool os_try_lock_file(int fd);

/* Takes a machine-wide lock that needs no file and ends with the process. Returns false while
 * another process holds it. */
bool os_try_lock_name(const char *name, int *fd);
void os_unlock_name(int fd);

/* Whether the folder is on a file system that is mounted noexec. */
bool os_forbids_execution(const char *folder);

/* Deletes a folder and all that it holds, following no link. */
void os_remove_tree(const char *path);

/* The width of the terminal at `stream`, or 0 when it is none. */
int os_terminal_columns(FILE *stream);

/* Of a clock that never steps. */
gint64 os_nanoseconds(void);
