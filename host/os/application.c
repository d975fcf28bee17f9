#define _GNU_SOURCE /* NOLINT: the C library's own switch */
#include "os/application.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/error.h"
#include "os/system.h"

enum { CANNOT_EXECUTE = 126, NOT_FOUND = 127, ENDED_BY_SIGNAL = 128 };
enum { IDLE_NANOSECONDS = 25000000 };

static const int write_signals[] = {SIGPIPE, SIGXFSZ};
static sighandler_t inherited[G_N_ELEMENTS(write_signals)];

void ignore_write_signals(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(write_signals); i++)
        inherited[i] = signal(write_signals[i], SIG_IGN);
}

/* Those of job control are left alone: they reach the whole job, and must stop clprobe too. */
static sigset_t passed_signals(void)
{
    static const int named[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGABRT, SIGUSR1,
                                SIGUSR2, SIGALRM, SIGTERM, SIGWINCH};
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; i < G_N_ELEMENTS(named); i++)
        sigaddset(&set, named[i]);
    for (int number = SIGRTMIN; number <= SIGRTMAX; number++)
        sigaddset(&set, number);
    return set;
}

/* A pipe ends only when all its holders have closed it, so this process lets go of what it
 * inherited, all but standard error. Its own descriptors are those that close on exec. */
static void release_inherited(void)
{
    const int null = open("/dev/null", O_RDWR | O_CLOEXEC);
    if (null < 0)
        return;
    g_autoptr(GDir) entries = g_dir_open("/proc/self/fd", 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        const int fd = (int)g_ascii_strtoll(name, NULL, 10);
        if (fd != STDERR_FILENO && fcntl(fd, F_GETFD) == 0)
            dup2(null, fd);
    }
    close(null);
}

/* A signal to the whole process group has reached the application already, and nothing in it says
 * so. The witness is an idle member of the group, which tells whether it got the signal too. */
typedef struct {
    pid_t pid;
    int channel;
} Witness;

static Witness witness_start(void)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return (Witness){-1, -1};
    const pid_t pid = fork();
    if (pid != 0) {
        close(ends[1]);
        return (Witness){pid, ends[0]};
    }
    close(ends[0]);
    release_inherited();
    prctl(PR_SET_NAME, "witness"); /* or `killall clprobe` would look like a signal to the group */
    for (int number; read(ends[1], &number, sizeof number) == sizeof number;) {
        sigset_t set;
        sigemptyset(&set);
        sigaddset(&set, number);
        const bool got = sigtimedwait(&set, NULL, &(struct timespec){.tv_nsec = 20000000}) > 0;
        if (write(ends[1], &got, sizeof got) < 0)
            break;
    }
    _exit(EXIT_SUCCESS);
}

static bool witness_got(Witness witness, int number)
{
    bool got = false;
    return write(witness.channel, &number, sizeof number) > 0 &&
           read(witness.channel, &got, sizeof got) > 0 && got;
}

static void witness_stop(Witness witness)
{
    close(witness.channel);
    if (witness.pid > 0)
        waitpid(witness.pid, NULL, 0);
}

/* Returns its process id, or -1. Sets *cause when it could not be executed. */
static pid_t start(char *const *command, char *const *environment, const sigset_t *mask,
                   sighandler_t on_child, int *cause)
{
    int report[2];
    const pid_t pid = pipe2(report, O_CLOEXEC) == 0 ? fork() : -1;
    if (pid < 0) {
        *cause = errno;
        return -1;
    }
    if (pid == 0) {
        os_die_with_parent();
        for (size_t i = 0; i < G_N_ELEMENTS(write_signals); i++)
            signal(write_signals[i], inherited[i]);
        signal(SIGCHLD, on_child);
        sigprocmask(SIG_SETMASK, mask, NULL);
        execvpe(command[0], command, environment);
        const int failure = errno;
        _exit(write(report[1], &failure, sizeof failure) > 0 ? NOT_FOUND : CANNOT_EXECUTE);
    }
    close(report[1]);
    if (read(report[0], cause, sizeof *cause) <= 0)
        *cause = 0;
    close(report[0]);
    return pid;
}

bool application_run(char *const *command, char *const *environment, void (*meanwhile)(void *data),
                     void *data, Ending *ending, GError **error)
{
    sigset_t awaited = passed_signals(), mask;
    sigaddset(&awaited, SIGCHLD);
    sigprocmask(SIG_BLOCK, &awaited, &mask);
    const sighandler_t on_child = signal(SIGCHLD, SIG_DFL);
    const Witness witness = witness_start();
    int cause = 0, status = 0;
    const pid_t pid = start(command, environment, &mask, on_child, &cause);
    release_inherited();
    while (pid > 0 && waitpid(pid, &status, WNOHANG) == 0) {
        const int number =
            sigtimedwait(&awaited, NULL, &(struct timespec){.tv_nsec = IDLE_NANOSECONDS});
        if (number < 0)
            meanwhile(data);
        else if (number != SIGCHLD && !(witness_got(witness, number) && getpgid(pid) == getpgrp()))
            kill(pid, number);
    }
    witness_stop(witness);
    if (cause) {
        *ending = (Ending){.status = cause == ENOENT ? NOT_FOUND : CANNOT_EXECUTE};
        return fail(error, ERROR_INPUT, "cannot run %s: %s", command[0], g_strerror(cause));
    }
    *ending = WIFSIGNALED(status) ? (Ending){ENDED_BY_SIGNAL + WTERMSIG(status), WTERMSIG(status)}
                                  : (Ending){.status = WEXITSTATUS(status)};
    return true;
}

void application_end_like(Ending ending)
{
    if (ending.signal) {
        prctl(PR_SET_DUMPABLE, 0); /* a core file of clprobe's could replace the application's */
        sigset_t set;
        sigemptyset(&set);
        sigaddset(&set, ending.signal);
        signal(ending.signal, SIG_DFL);
        sigprocmask(SIG_UNBLOCK, &set, NULL);
        raise(ending.signal);
    }
    exit(ending.status);
}

/* Unlike a file, it needs no room on a disk and no descriptor in the application. */
void *shared_memory_new(size_t size, int *id, GError **error)
{
    *id = shmget(IPC_PRIVATE, size, IPC_CREAT | SHM_NORESERVE | 0600);
    void *memory = *id >= 0 ? shmat(*id, NULL, 0) : NULL;
    const int cause = errno;
    if (*id >= 0)
        shmctl(*id, IPC_RMID, NULL);
    if (memory && (intptr_t)memory != -1)
        return memory;
    fail(error, ERROR_INPUT, "cannot get %zu MiB of System V shared memory: %s", size >> 20,
         g_strerror(cause));
    return NULL;
}

int shared_memory_others(int id)
{
    struct shmid_ds status = {};
    /* Some kernels take a moment to count a process as gone. */
    for (int looks = 0; looks < 10 && shmctl(id, IPC_STAT, &status) == 0 && status.shm_nattch > 1;
         looks++)
        g_usleep(10000);
    return MAX((int)status.shm_nattch - 1, 0);
}

void shared_memory_free(void *memory)
{
    shmdt(memory);
}
