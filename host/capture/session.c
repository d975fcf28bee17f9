#include "capture/session.h"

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

static bool make_spool(Session *session, GError **error)
{
    g_autofree char *folder = file_destination(session->folder);
    g_autofree char *spool = g_build_filename(folder, ".unfinished", NULL);
    LedgerSettings *settings = &session->ledger->settings;
    if (g_strlcpy(settings->spool, spool, sizeof settings->spool) >= sizeof settings->spool)
        return fail(error, ERROR_INPUT, "the path of %s is too long", session->folder);
    /* On a full disk the application still runs, and each of its kernels is named as missing. */
    if (g_mkdir(spool, 0700) != 0 && errno != ENOSPC && errno != EDQUOT)
        return fail(error, ERROR_INPUT, "cannot write into %s: %s", session->folder,
                    errno == EEXIST ? "another capture is using it" : g_strerror(errno));
    session->spool = g_steal_pointer(&spool);
    return true;
}

Session *session_new(const char *folder, const LedgerSettings *settings, GError **error)
{
    g_autoptr(Session) session = g_new0(Session, 1);
    session->folder = g_strdup(folder);
    session->libraries = find_libraries(error);
    if (session->libraries)
        session->ledger = shared_memory_new(sizeof(Ledger), &session->ledger_id, error);
    if (!session->ledger)
        return NULL;
    g_strlcpy(session->ledger->signature, LEDGER_SIGNATURE, sizeof session->ledger->signature);
    session->ledger->settings = *settings;
    if (!private_folder_claim(folder, &session->made_folder, error) || !make_spool(session, error))
        return NULL;
    session->cache_mirror = caches_mirror_new();
    return g_steal_pointer(&session);
}

void session_free(Session *session)
{
    if (session->spool)
        os_remove_tree(session->spool);
    if (session->made_folder)
        g_rmdir(session->folder);
    g_clear_pointer(&session->cache_mirror, caches_mirror_free);
    g_clear_pointer(&session->ledger, shared_memory_free);
    g_free(session->folder);
    g_free(session->spool);
    g_free(session->libraries);
    g_free(session);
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

GStrv session_environment(const Session *session)
{
    g_autofree char *id = g_strdup_printf("%d", session->ledger_id);
    GStrv environment = g_environ_setenv(g_get_environ(), LEDGER_VARIABLE, id, TRUE);
    environment = prepend_library(environment, "OPENCL_LAYERS", session->libraries, LAYER_LIBRARY);
    environment = prepend_library(environment, "LD_AUDIT", session->libraries, AUDIT_LIBRARY);
    return caches_bypass(environment, session->cache_mirror);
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
