/* The least that any tool must spend: start the driver, compile, and launch each kernel once in
 * each shape. Usage: floor PART PARTS MERGED. Each of PARTS processes takes one part of the
 * catalogue, and compiles MERGED probes as one program. `floor FILE` takes that probe instead, with
 * one work-item. */
#include <glib.h>
#include <stdlib.h>

#include "launches.h"
#include "run/record.h"

static void launch_each_once(Launches *launches, unsigned probe, unsigned shapes)
{
    const unsigned variants = launches_build(launches, probe);
    for (unsigned shape = 0; variants > 0 && shape < shapes; shape++)
        if (launches_shape(launches, shape))
            for (unsigned variant = 0; variant < variants; variant++)
                launches_run(launches, variant, 1);
}

int main(int argc, char **argv)
{
    if (argc == 2) {
        launch_each_once(launches_new(argv[1]), 0, SHAPE_SINGLE + 1);
        return EXIT_SUCCESS;
    }
    guint64 part = 0, parts = 0, merged = 0;
    if (argc != 4 || !g_ascii_string_to_unsigned(argv[1], 10, 0, 1024, &part, NULL) ||
        !g_ascii_string_to_unsigned(argv[2], 10, 1, 1024, &parts, NULL) ||
        !g_ascii_string_to_unsigned(argv[3], 10, 1, 4096, &merged, NULL)) {
        g_printerr("usage: floor PART PARTS MERGED, or floor FILE\n");
        return EXIT_FAILURE;
    }
    Launches *launches = launches_new(NULL);
    g_autofree unsigned *batch = g_new(unsigned, merged);
    for (guint64 next = part; next < launches_count(launches);) {
        unsigned count = 0;
        for (; count < merged && next < launches_count(launches); next += parts)
            batch[count++] = (unsigned)next;
        launches_merge(launches, batch, count);
        for (unsigned i = 0; i < count; i++)
            launch_each_once(launches, batch[i], SHAPE_COUNT);
    }
    return EXIT_SUCCESS;
}
