# Builds with zig for INLENS_PLATFORM, which is one of VS Code's names for platforms.

set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES INLENS_PLATFORM)
# Each is CMake's system and processor, and zig's target.
set(linux-arm64 Linux aarch64 aarch64-linux-musl)
set(darwin-arm64 Darwin arm64 aarch64-macos.11.0)
set(darwin-x64 Darwin x86_64 x86_64-macos.11.0)
set(win32-x64 Windows AMD64 x86_64-windows-gnu)
list(GET ${INLENS_PLATFORM} 0 CMAKE_SYSTEM_NAME)
list(GET ${INLENS_PLATFORM} 1 CMAKE_SYSTEM_PROCESSOR)
list(GET ${INLENS_PLATFORM} 2 zig_target)

find_program(ZIG zig REQUIRED)
set(CMAKE_C_COMPILER ${ZIG} cc -target ${zig_target})
set(CMAKE_AR ${CMAKE_CURRENT_LIST_DIR}/ar CACHE FILEPATH "")
set(CMAKE_RANLIB ${CMAKE_CURRENT_LIST_DIR}/ranlib CACHE FILEPATH "")
# CMake asks for these two, and the build uses neither.
set(CMAKE_RC_COMPILER ${ZIG})
set(CMAKE_INSTALL_NAME_TOOL ${ZIG})
set(CMAKE_STRIP true) # the linker strips
# A trial link would build the C library once more, with other flags.
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

# For the tests. Wine's launcher on PATH would complain that there is no Wine for 32 bits.
set(emulator_linux-arm64 /usr/bin/qemu-aarch64)
set(emulator_win32-x64 /usr/lib/wine/wine64)
set(CMAKE_CROSSCOMPILING_EMULATOR ${emulator_${INLENS_PLATFORM}})

# Left alone, zig adds debugging information, and UBSan where it does not optimise. Windows keeps
# the former out of the program anyway.
set(CMAKE_C_FLAGS_INIT "-g0 -fno-sanitize=undefined")
if(NOT CMAKE_SYSTEM_NAME STREQUAL Windows)
  string(APPEND CMAKE_C_FLAGS_INIT " -s")
endif()
# zig builds the C library anew, and optimised, for each set of flags that it links with. That takes
# minutes, so every link has those of CMake's first look at the compiler.
set(CMAKE_EXE_LINKER_FLAGS_INIT -O0)
set(CMAKE_MODULE_LINKER_FLAGS_INIT -O0)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  # Neovim's parsers then use whichever C library Neovim has.
  string(APPEND CMAKE_MODULE_LINKER_FLAGS_INIT " -nostdlib")
elseif(CMAKE_SYSTEM_NAME STREQUAL Darwin)
  # zig ignores CMake's -bundle. Neovim loads a dynamic library just as well.
  string(APPEND CMAKE_MODULE_LINKER_FLAGS_INIT " -shared")
endif()
