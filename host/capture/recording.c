#include "capture/recording.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "base/error.h"
#include "capture/caches.h"
#include "layer/fallback/fallback.h"
#include "os/application.h"
#include "os/file.h"
#include "os/private_files.h"
#include "os/system.h"

static char *find_libraries(GError **error)
{
    static const char *const places[] = {"layer", "../lib/clprobe"};
    g_autofree char *program = g_file_read_link(os_own_executable(), error);
    if (!program)
        return NULL;
    g_autofree char *beside = g_path_get_dirname(program);
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        g_autofree char *folder = g_canonicalize_filename(places[i], beside);
        g_autofree char *layer = g_build_filename(folder, LAYER_LIBRARY, NULL);
        if (!g_file_test(layer, G_FILE_TEST_IS_REGULAR))
            continue;
        if (!strchr(folder, ':'))
            return g_steal_pointer(&folder);
        fail(error, ERROR_INPUT, "the loader cannot be given %s, as its path holds a ':'", layer);
        return NULL;
    }
    fail(error, ERROR_MISSING,
         "capture needs %s/../lib/clprobe/" LAYER_LIBRARY
         "; keep the package's lib folder beside its bin folder",
         beside);
    return NULL;
}

static bool make_spool(Recording *recording, GError **error)
{
    g_autofree char *folder = file_destination(recording->folder);
    g_autofree char *spool = g_build_filename(folder, ".unfinished", NULL);
    LedgerSettings *settings = &recording->ledger->settings;
    if (g_strlcpy(settings->spool, spool, sizeof settings->spool) >= sizeof settings->spool)
        return fail(error, ERROR_INPUT, "the path of %s is too long", recording->folder);
    /* On a full disk the application still runs, and each of its kernels is named as missing. */
    if (g_mkdir(spool, 0700) != 0 && errno != ENOSPC && errno != EDQUOT)
        return fail(error, ERROR_INPUT, "cannot write into %s: %s", recording->folder,
                    errno == EEXIST ? "another capture is using it" : g_strerror(errno));
    recording->spool = g_steal_pointer(&spool);
    return true;
}

Recording *recording_new(const char *folder, const LedgerSettings *settings, GError **error)
{
    g_autoptr(Recording) recording = g_new0(Recording, 1);
    recording->folder = g_strdup(folder);
    recording->libraries = find_libraries(error);
    if (recording->libraries)
        recording->ledger = shared_memory_new(sizeof(Ledger), &recording->ledger_id, error);
    if (!recording->ledger)
        return NULL;
    g_strlcpy(recording->ledger->signature, LEDGER_SIGNATURE, sizeof recording->ledger->signature);
    recording->ledger->settings = *settings;
    if (!private_folder_claim(folder, &recording->made_folder, error) ||
        !make_spool(recording, error))
        return NULL;
    return g_steal_pointer(&recording);
}

void recording_free(Recording *recording)
{
    if (recording->spool)
        os_remove_tree(recording->spool);
    if (recording->made_folder)
        g_rmdir(recording->folder);
    g_clear_pointer(&recording->ledger, shared_memory_free);
    g_free(recording->folder);
    g_free(recording->spool);
    g_free(recording->libraries);
    g_free(recording);
}

/* First in OPENCL_LAYERS is nearest the driver, where the layer sees what the driver does. */
static GStrv prepend_library(GStrv environment, const char *variable, const char *folder,
                             const char *library)
{
    const char *others = g_environ_getenv(environment, variable);
    g_autofree char *list =
        g_strconcat(folder, "/", library, others && *others ? ":" : NULL, others, NULL);
    return g_environ_setenv(environment, variable, list, TRUE);
}

GStrv recording_environment(const Recording *recording)
{
    g_autofree char *id = g_strdup_printf("%d", recording->ledger_id);
    GStrv environment = g_environ_setenv(g_get_environ(), LEDGER_VARIABLE, id, TRUE);
    environment =
        prepend_library(environment, "OPENCL_LAYERS", recording->libraries, LAYER_LIBRARY);
    environment = prepend_library(environment, "LD_AUDIT", recording->libraries, AUDIT_LIBRARY);
    return caches_bypass(environment);
}

const void *ledger_bytes(const Ledger *ledger, Span span, size_t item_size, size_t *count)
{
    const bool inside = span.at % 8 == 0 && (guint64)span.at + span.size < LEDGER_HEAP;
    *count = inside ? span.size / item_size : 0;
    return ledger->heap + (inside ? span.at : 0);
}

const char *ledger_text(const Ledger *ledger, Span span)
{
    size_t length = 0;
    const char *text = ledger_bytes(ledger, span, 1, &length);
    return text[length] ? "" : text;
}
