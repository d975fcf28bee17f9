#include "report/label.h"

#include "run/identity.h"
#include <string.h>

/* Each level says more than the one before. */
enum { BY_VERSION, BY_DEVICE, BY_EVERYTHING, BY_NUMBER };

/* "3.1+debian" and "2023.16.7.0.21_160000" are known as 3.1 and 2023.16.7. */
static char *short_version(const char *driver)
{
    size_t length = 0;
    for (int dots = 0; driver[length] && !strchr("+_~(", driver[length]); length++)
        if (driver[length] == '.' && ++dots == 3)
            break;
    return g_strstrip(length ? g_strndup(driver, length) : g_strdup(driver));
}

/* A CPU device's name is long and says little, and a driver rarely has two. */
static char *label_at(const Sheet *sheet, int level, guint number)
{
    const Device *device = sheet->device;
    g_autofree char *name = device_title(sheet->device);
    g_autofree char *version =
        level < BY_EVERYTHING ? short_version(device->driver) : g_strdup(device->driver);
    const char *shown = device->type == DEVICE_CPU && level == BY_VERSION ? "CPU" : name;
    const size_t length = strlen(device->vendor);
    if (g_ascii_strncasecmp(shown, device->vendor, length) == 0 && shown[length] == ' ')
        shown += length + 1;

    GString *label = g_string_new(NULL);
    g_string_printf(label, "%s %s %s", device->vendor, shown, version);
    if (*sheet->environment)
        g_string_append_printf(label, " with %s", sheet->environment);
    if (level == BY_NUMBER)
        g_string_append_printf(label, " (%u)", number);
    return g_string_free(label, FALSE);
}

static GHashTable *count_labels(const GPtrArray *sheets, GStringChunk *texts)
{
    GHashTable *counts = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < sheets->len; i++) {
        char *label = g_string_chunk_insert_const(texts, ((Sheet *)sheets->pdata[i])->label);
        const guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, label));
        g_hash_table_insert(counts, label, GUINT_TO_POINTER(count + 1));
    }
    return counts;
}

void label_sheets(const GPtrArray *sheets, GStringChunk *texts)
{
    for (int level = BY_VERSION; level <= BY_NUMBER; level++) {
        g_autoptr(GHashTable) counts = level > BY_VERSION ? count_labels(sheets, texts) : NULL;
        for (guint i = 0; i < sheets->len; i++) {
            Sheet *sheet = sheets->pdata[i];
            if (counts && GPOINTER_TO_UINT(g_hash_table_lookup(counts, sheet->label)) == 1)
                continue;
            g_autofree char *label = label_at(sheet, level, i + 1);
            sheet->label = intern_text(texts, label);
        }
    }
}

char *label_heading(const Sheet *sheet)
{
    g_autofree char *name = device_title(sheet->device);
    return g_strdup_printf("%s (%s %s)%s%s", name, sheet->device->vendor, sheet->device->driver,
                           *sheet->environment ? " with " : "", sheet->environment);
}
