#include "source/service.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "os/subprocess.h"
#include "source/libclang.h"

/* The largest real files take a second and 100 MB. */
enum { SECONDS_LIMIT = 60 };
static constexpr size_t MEMORY_LIMIT = (size_t)2 << 30;

json_t *source_ask(const char *name, json_t *request, GError **error)
{
    g_autoptr(json_t) message = json_pack("{s:s,s:o}", "do", name, "with", request);
    if (!message) {
        fail(error, ERROR_INPUT, "libclang takes only file names and options that are UTF-8");
        return NULL;
    }
    g_autoptr(GString) input = g_string_new(NULL);
    append_json(input, message);
    g_autoptr(GString) output =
        subprocess_run("libclang", SOURCE_ARGUMENT, input, SECONDS_LIMIT, error);
    if (!output)
        return NULL;
    g_autoptr(json_t) answer = json_loadb(output->str, output->len, 0, NULL);
    json_t *reply = json_object_get(answer, "reply");
    const char *problem = "libclang's reply was garbled";
    int code = ERROR_DRIVER;
    if (!reply) {
        json_unpack(answer, "{s:s,s:i}", "error", &problem, "code", &code);
        fail(error, (ErrorCode)code, "%s", problem);
    }
    return json_incref(reply);
}

static json_t *handle(const SourceRequest *requests, GError **error)
{
    g_autoptr(json_t) message = json_loadf(stdin, 0, NULL);
    const char *name = json_string_value(json_object_get(message, "do"));
    while (requests->name && g_strcmp0(requests->name, name) != 0)
        requests++;
    if (!requests->name) {
        fail(error, ERROR_INPUT, "the request is not one that this clprobe knows");
        return NULL;
    }
    return libclang_load(error) ? requests->handle(json_object_get(message, "with"), error) : NULL;
}

int source_serve(const SourceRequest *requests)
{
    subprocess_confine(MEMORY_LIMIT);
    g_autoptr(GError) error = NULL;
    json_t *reply = handle(requests, &error);
    g_autofree char *problem = error ? g_utf8_make_valid(error->message, -1) : NULL;
    g_autoptr(json_t) answer =
        error ? json_pack("{s:s,s:i}", "error", problem, "code",
                          error->domain == CLPROBE_ERROR ? error->code : ERROR_INPUT)
              : json_pack("{s:o}", "reply", reply);
    const bool written = json_dumpf(answer, stdout, JSON_COMPACT) == 0 && fflush(stdout) == 0;
    /* LLVM's destructors only take time. */
    _Exit(written ? EXIT_SUCCESS : EXIT_FAILURE);
}
