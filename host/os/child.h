/* A fresh execution of this very binary, with a channel of its own to its parent. */
#pragma once

#include <glib.h>
#include <stdio.h>

typedef struct {
    GPid pid;             /* 0 once it has ended */
    int channel, printed; /* the second is its standard error; -1 when closed */
} ChildProcess;

/* Its standard output is discarded. Even after a failure, end with child_close(). */
bool child_start(ChildProcess *child, const char *argument, const char *const *environment,
                 GError **error);

/* None of these four waits. */

/* Sends what it can of `bytes`, and removes that. All are dropped when the child has gone. */
void child_send(const ChildProcess *child, GString *bytes);
void child_end_input(const ChildProcess *child);

/* Appends what has come on the channel; false when that has ended. */
bool child_receive(const ChildProcess *child, GString *bytes);

/* What it has printed since the last call; may be "". */
char *child_take_printed(ChildProcess *child);

typedef struct {
    const ChildProcess *child;
    bool receiving, sending;                 /* what to wait for, besides its printing */
    bool can_receive, can_send, has_printed; /* what happened */
} ChildWait;

/* Waits for any of those, for an interrupt, or for that many microseconds. */
void children_wait(ChildWait *waits, guint count, gint64 microseconds);

/* Kills it and all that it started, and returns its wait status. One that is already exiting keeps
 * the status that it chose. */
int child_kill(ChildProcess *child);
void child_close(ChildProcess *child);

/* For a wait status: such as "died: Killed" or "exited with status 1". */
char *child_ending(int status);
bool child_died(int status);

/* In the child: its end of the channel. */
bool child_open_channel(FILE **input, FILE **output);
