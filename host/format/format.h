/* The forms that results can be written in. */
#pragma once

typedef enum { FORMAT_TABLE, FORMAT_CSV, FORMAT_JSON, FORMAT_MD, FORMAT_HTML } Format;

extern const char *const format_names[];
