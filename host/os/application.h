/* Runs a user's program so that, to it and to whoever started clprobe, clprobe is hardly there. */
#pragma once

#include <glib.h>

/* Makes a closed pipe or a file-size limit a failed write. An application starts without that. */
void ignore_write_signals(void);

typedef struct {
    int status; /* as a shell gives it: 126 or 127 when it could not be started */
    int signal; /* that ended it, or 0 */
} Ending;

/* Waits for its end, and passes on the signals that are sent to clprobe alone. They stay blocked
 * afterwards, so that none cuts short the work that follows. It calls `meanwhile` now and then. */
bool application_run(char *const *command, char *const *environment, void (*meanwhile)(void *data),
                     void *data, Ending *ending, GError **error);

/* Ends this process in the same way. */
[[noreturn]] void application_end_like(Ending ending);

/* Zeroed memory that this user's processes can attach by *id. It goes with the last of them. */
void *shared_memory_new(size_t size, int *id, GError **error);
/* How many processes hold it besides this one. */
int shared_memory_others(int id);
void shared_memory_free(void *memory);
