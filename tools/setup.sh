# shellcheck shell=bash
# Installs missing Debian or Ubuntu packages. The scripts in this folder source it.

say() {
    echo "$0: $*" >&2
}

# A package counts when another one provides it, as a vendor's loader does opencl-dev.
is_installed() {
    local present
    present=$(dpkg-query --show --showformat='${db:Status-Status}, ${Package}, ${Provides},\n' |
        sed -n 's/ ([^)]*)//g; s/^installed,//p')
    [[ $present == *" $1,"* ]]
}

# Usage: apt_get VERB ARGUMENT...   It never removes a package.
apt_get() {
    local as_root=()
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            say "sudo is not installed. As root, run: apt-get ${*@Q}"
            exit 3
        fi
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get -qq update || say "going on with the package lists that are here"
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get -qq --no-install-recommends --no-remove -o DPkg::Lock::Timeout=300 "$@" >&2
}

install_missing() {
    if ! command -v apt-get >/dev/null; then
        say "this is not Debian or Ubuntu, so it is up to you to have the like of: $*"
        return
    fi
    local package missing=()
    for package; do
        is_installed "$package" || missing+=("$package")
    done
    if ((${#missing[@]})); then
        say "installing ${missing[*]}"
        apt_get install "${missing[@]}"
    fi
}

install_build_packages() {
    local loader=(ocl-icd-opencl-dev)
    if is_installed opencl-dev 2>/dev/null; then loader=(); fi
    local libclang=(libclang-dev)
    if compgen -G '/usr/lib/llvm-*/include/clang-c/Index.h' >/dev/null; then libclang=(); fi
    # CMake says so if these are too old. One from outside apt may be the newer, so it is left alone.
    local program toolchain=()
    for program in gcc cmake; do
        command -v "$program" >/dev/null || toolchain+=("$program")
    done
    install_missing "${toolchain[@]}" libc6-dev make pkg-config "${loader[@]}" opencl-headers clinfo \
        check libglib2.0-dev libjansson-dev libzstd-dev libxxhash-dev libdw-dev libbz2-dev "${libclang[@]}"
}

# Usage: build FOLDER [CMAKE_OPTION...]
build() {
    say "building in $1/"
    cmake -B "$@" --log-level=WARNING >/dev/null
    cmake --build "$1" --parallel "${JOBS:-$(nproc)}" >&2
}
