# Sourced by the tests of other platforms: what this machine can do with a program for each.
# shellcheck shell=bash

# shellcheck source=scripts/common.sh
. "$(dirname "${BASH_SOURCE[0]}")/../../scripts/common.sh"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
use_pinned_go
export INLENS_PATIENCE=${INLENS_PATIENCE:-240} # Go's first builds are slow under Wine

# libSystem is all of macOS's C library. On arm64, macOS also starts nothing without a signature.
check_macos_program() {
    local headers needed
    needed=$(llvm-objdump-22 --macho --dylibs-used "$1" | awk 'NR > 1 { print $1 }')
    [ "$needed" = /usr/lib/libSystem.B.dylib ] || die "$1 needs: $needed"
    headers=$(llvm-objdump-22 --macho --private-headers "$1")
    [[ $headers != *ARM64* || $headers == *LC_CODE_SIGNATURE* ]] || die "$1 has no signature"
}

# One server for all the tests: otherwise each would wait for Wine to start.
start_wine() {
    export WINEPREFIX=$tools/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winedbg.exe='
    export LC_ALL=C.UTF-8 INLENS_DRIVE=Z:
    export WINEPATH=Z:$tools/go-windows/bin
    mkdir -p "$WINEPREFIX"
    /usr/lib/wine/wineserver --persistent
    trap '/usr/lib/wine/wineserver --kill; rm -rf "$scratch"' EXIT
    /usr/lib/wine/wine64 wineboot </dev/null >"$scratch/wineboot.log" 2>&1
    cp "$tools/go-windows/bcryptprimitives.dll" "$WINEPREFIX/drive_c/windows/system32"
}
