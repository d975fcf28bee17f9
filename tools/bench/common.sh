# shellcheck shell=bash
# What the benchmarks share. They measure the loader's first device; OCL_ICD_VENDORS chooses it.

bench=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
build=$bench/../../build-bench
export clprobe=${CLPROBE:-$build/clprobe}
work=$(mktemp -d)
hogs=()

stop_load() {
    ((${#hogs[@]} == 0)) || kill "${hogs[@]}"
    hogs=()
}
trap 'stop_load; rm -rf "$work"' EXIT

# Keeps every core busy until stop_load.
start_load() {
    for _ in $(seq "$(nproc)"); do
        while :; do :; done &
        hogs+=($!)
    done
}

# Builds what is measured, unless CLPROBE names a binary. Arguments go to CMake.
build_programs() {
    [[ -n ${CLPROBE:-} ]] && return
    cmake -S "$bench/../.." -B "$build" -DCMAKE_BUILD_TYPE=Release "$@" >/dev/null
    cmake --build "$build" --parallel "$(nproc)" >/dev/null
}

# Prints the seconds that a command takes. Its output goes to $work/out, and a failure is fatal.
seconds() {
    local began=${EPOCHREALTIME/,/.}
    "$@" >"$work/out" 2>"$work/err" || {
        cat "$work/err" >&2
        return 1
    }
    calculate "${EPOCHREALTIME/,/.} - $began"
}

# The median seconds of nine runs.
median_seconds() {
    for _ in {1..9}; do seconds "$@"; done | sort -g | sed -n 5p
}

calculate() {
    LC_ALL=C awk "BEGIN { printf \"%.4g\\n\", $1 }"
}
