// The peer: Google Benchmark times plain and hand with profiling events, in 9 interleaved
// repetitions of 0.1 s. Usage: `peer STEP` takes every STEP-th probe of the catalogue in all its
// shapes, and `peer FILE.cl` takes one file in the single shape. Its last line is the number of
// cells that it timed.
#include <benchmark/benchmark.h>

#include <cstdio>
#include <cstdlib>
#include <string>

extern "C" {
#include "launches.h"
}

// Only event time counts towards the 0.1 s, so short launches would charge the peer for overhead.
static size_t trips_for_a_millisecond(const Launches *launches, unsigned variant)
{
    size_t trips = 1;
    while (launches_run(launches, variant, trips) < 1e-3 &&
           2 * trips <= launches_most_trips(launches))
        trips *= 2;
    return trips;
}

static void time_pair(const Launches *launches, const std::string &name)
{
    for (unsigned variant = 0; variant < 2; variant++) {
        const size_t trips = trips_for_a_millisecond(launches, variant);
        const auto launch = [=](benchmark::State &state) {
            for (auto _ : state)
                state.SetIterationTime(launches_run(launches, variant, trips));
        };
        benchmark::RegisterBenchmark((name + (variant ? "/hand" : "/plain")).c_str(), launch)
            ->UseManualTime()
            ->MinTime(0.1)
            ->Repetitions(9);
    }
    // Version 1.7 frees its default reporter after the first run, and then uses it again.
    benchmark::ConsoleReporter reporter(benchmark::ConsoleReporter::OO_None);
    benchmark::RunSpecifiedBenchmarks(&reporter);
    benchmark::ClearRegisteredBenchmarks();
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        std::fputs("usage: peer STEP | peer FILE.cl\n", stderr);
        return EXIT_FAILURE;
    }
    char interleave[] = "--benchmark_enable_random_interleaving=true";
    char *flags[] = {argv[0], interleave};
    int flag_count = 2;
    benchmark::Initialize(&flag_count, flags);

    const unsigned step = std::strtoul(argv[1], nullptr, 10);
    Launches *launches = launches_new(step ? nullptr : argv[1]);
    unsigned cells = 0;
    for (unsigned probe = 0; probe < launches_count(launches); probe += step ? step : 1) {
        const bool built = launches_build(launches, probe) > 0;
        for (unsigned shape = 0; built && shape < (step ? 3 : 1); shape++) {
            if (launches_shape(launches, shape)) {
                time_pair(launches, launches_name(launches, probe));
                cells++;
            }
        }
    }
    std::printf("%u\n", cells);
    return EXIT_SUCCESS;
}
