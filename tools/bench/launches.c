#include "launches.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/text.h"
#include "launch/merge.h"
#include "measure/binding.h"
#include "opencl/program.h"
#include "probe/catalogue.h"

struct Launches {
    GPtrArray *probes; /* Launch * */
    Share *shares;     /* one for each probe */
    Runtime *runtime;
    Build *build;
    Binding *binding;
};

/* A probe that the device cannot run is passed over, as clprobe skips it. */
static void stop_on(GError **error)
{
    if (*error && (*error)->code != ERROR_UNSUPPORTED) {
        say("%s", (*error)->message);
        exit(EXIT_FAILURE);
    }
    g_clear_error(error);
}

Launches *launches_new(const char *file)
{
    GError *error = NULL;
    Launches *launches = g_new0(Launches, 1);
    g_autoptr(GPtrArray) probes =
        file ? catalogue_from_files((const char *const[]){file, NULL}, NULL, &error)
             : catalogue_builtin(&error);
    stop_on(&error);
    launches->probes = g_ptr_array_new();
    for (guint i = 0; i < probes->len; i++)
        g_ptr_array_add(launches->probes, probe_launch(probes->pdata[i], "", NULL));
    launches->shares = g_new0(Share, launches->probes->len);
    /* The many programs of a first-launch variant are clprobe's own cost, not the driver's. */
    for (guint i = 0; i < launches->probes->len; i++) {
        Variant *variants = ((Launch *)launches->probes->pdata[i])->variants;
        for (Role role = 0; role < ROLE_COUNT; role++)
            if (variants[role].mode == BUILD_FIRST_LAUNCH)
                variants[role].mode = BUILD_SOURCE;
    }
    return launches;
}

unsigned launches_count(const Launches *launches)
{
    return launches->probes->len;
}

const char *launches_name(const Launches *launches, unsigned probe)
{
    return ((const Launch *)launches->probes->pdata[probe])->name;
}

static const Runtime *started(Launches *launches)
{
    GError *error = NULL;
    if (!launches->runtime)
        launches->runtime = runtime_open(0, 0, 0, &error);
    stop_on(&error);
    return launches->runtime;
}

void launches_merge(Launches *launches, const unsigned *probes, unsigned count)
{
    g_autoptr(GPtrArray) merged = g_ptr_array_new();
    for (unsigned i = 0; i < count; i++) {
        Launch *probe = launches->probes->pdata[probes[i]];
        if (merge_allows(probe) && !*probe->variants[0].options)
            g_ptr_array_add(merged, probe);
    }
    Share all = merged->len > 1 ? build_merged(started(launches), merged) : (Share){};
    for (unsigned i = 0, place = 0; all.program && i < count; i++)
        if (g_ptr_array_find(merged, launches->probes->pdata[probes[i]], &place))
            launches->shares[probes[i]] = share_at(&all, place);
    share_clear(&all);
}

unsigned launches_build(Launches *launches, unsigned probe)
{
    GError *error = NULL;
    g_clear_pointer(&launches->binding, binding_free);
    g_clear_pointer(&launches->build, build_free);
    Share *share = &launches->shares[probe];
    launches->build = build_launch(started(launches), launches->probes->pdata[probe],
                                   share->program ? share : NULL, NULL, &error);
    share_clear(share);
    stop_on(&error);
    return launches->build ? launches->build->launch->count : 0;
}

bool launches_shape(Launches *launches, unsigned shape)
{
    GError *error = NULL;
    g_clear_pointer(&launches->binding, binding_free);
    if ((shape == SHAPE_FIXED) == (launches->build->launch->range.dimensions > 0))
        launches->binding = binding_new(launches->build, (Shape)shape, 1, &error);
    stop_on(&error);
    return launches->binding != NULL;
}

size_t launches_most_trips(const Launches *launches)
{
    const Launch *launch = launches->build->launch;
    return launch_has_trips(launch) ? launch->max_trips : 1;
}

double launches_run(const Launches *launches, unsigned variant, size_t trips)
{
    GError *error = NULL;
    LaunchTimes times = {};
    binding_launch(launches->binding, launches->build->kernels[variant], trips, &times, &error);
    stop_on(&error);
    return (double)(times.end - times.start) * 1e-9;
}
