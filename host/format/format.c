#include "format/format.h"

#include <stddef.h>

const char *const format_names[] = {"table", "csv", "json", "md", "html", NULL};
