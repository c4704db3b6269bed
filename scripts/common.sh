# Sourced by the other scripts: moves to the project's root, and puts the tools on PATH.
# shellcheck shell=bash

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

tools=${XDG_CACHE_HOME:-$HOME/.cache}/inlens/tools
jobs=$(getconf _NPROCESSORS_ONLN)
# shellcheck disable=SC2034 # for the scripts that source this
release=inlens-$(sed -n 's/^project(inlens VERSION \([0-9.]*\).*/\1/p' CMakeLists.txt)
# The linters go last, lest the Python that they bring hide the system's.
export PATH=$tools/test/bin:$tools/go1.26/bin:$tools/gopls/bin:$PATH:$tools/lint/bin
export INLENS_CODE_SERVER=${INLENS_CODE_SERVER:-$tools/editors}

announce() {
    printf '==> %s\n' "$*" >&2
}

die() {
    printf '%s: %s\n' "$0" "$*" >&2
    exit 2
}

have() {
    command -v "$1" >/dev/null
}

# Homebrew hides the packages that macOS has a form of.
if have brew; then
    kegs=$(brew --prefix)/opt
    export PKG_CONFIG_PATH=${PKG_CONFIG_PATH:-}:$kegs/libmd/lib/pkgconfig:$kegs/zlib/lib/pkgconfig
    PATH+=:$kegs/llvm/bin
fi

# The tests' expected values are those of the pinned Go, whatever the user's own settings are.
use_pinned_go() {
    unset GOROOT GOOS GOARCH GOFLAGS GOWORK GOEXPERIMENT
    export CGO_ENABLED=0 GOTOOLCHAIN=local GOPROXY=off
}

use_zig() {
    export PATH=$tools/cross/bin:$PATH
    export ZIG_GLOBAL_CACHE_DIR=$tools/zig-cache ZIG_LOCAL_CACHE_DIR=$tools/zig-cache
}

# Prints the comment that a script opens with.
usage() {
    sed -n '2,/^$/s/^# \{0,1\}//p' "scripts/$(basename "$0")"
}

# configure FOLDER [CMAKE OPTION...]
configure() {
    cmake -B "$@" --log-level=WARNING >/dev/null
}

# build FOLDER [TARGET...]
build() {
    local folder=$1
    shift
    announce "Building in $folder/"
    cmake --build "$folder" --parallel "$jobs" ${1:+--target "$@"} |
        { grep -vE '^\[[ 0-9%/]+\] |^-- |^ninja: ' || true; }
}
