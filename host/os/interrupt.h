/* Ctrl-C and its like: noted, so that finished work can be stored before the program ends. */
#pragma once

void interrupt_catch(void);
bool interrupted(void);

/* Becomes readable on an interrupt; -1 before interrupt_catch(). */
int interrupt_fd(void);

/* After an interrupt, ends the program by that signal, as the shell expects. */
void interrupt_finish(void);
