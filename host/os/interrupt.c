#include "os/interrupt.h"

#include <fcntl.h>
#include <glib-unix.h>
#include <signal.h>
#include <unistd.h>

static volatile sig_atomic_t caught;
static int wake[2] = {-1, -1};

static void note_signal(int number)
{
    /* A second Ctrl-C does not wait for the run to be stored. */
    if (number == SIGINT)
        signal(SIGINT, SIG_DFL);
    if (!caught && write(wake[1], "", 1) == 1)
        caught = number;
}

void interrupt_catch(void)
{
    if (wake[0] >= 0 || !g_unix_open_pipe(wake, FD_CLOEXEC, NULL))
        return;
    const struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
    struct sigaction hangup;
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    /* nohup asks for a hang-up to be ignored. */
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN)
        sigaction(SIGHUP, &action, NULL);
}

bool interrupted(void)
{
    return caught != 0;
}

int interrupt_fd(void)
{
    return wake[0];
}

void interrupt_finish(void)
{
    if (!caught)
        return;
    signal(caught, SIG_DFL);
    raise(caught);
}
