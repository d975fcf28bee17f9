/* Keeps the user's and the machine's names out of what is stored and shared. */
#pragma once

/* `text` with "~" for the home folder, "USER" for a folder that is named after the user, and
 * "HOST" for the machine's name. */
char *without_private_names(const char *text);
