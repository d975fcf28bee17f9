#include "run/role.h"

#include <stddef.h>

const char *const role_names[] = {"plain", "hand", "control", NULL};
