/* A worker's side: the only code that loads a driver or a vendor's compiler. */
#pragma once

/* Answers requests until the parent closes the channel; returns the exit status. */
int child_main(void);
