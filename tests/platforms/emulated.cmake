# The replay tests of a program for another platform. `inlens` here starts it in its emulator.

set(played_program ${CMAKE_CURRENT_BINARY_DIR}/inlens)
list(JOIN CMAKE_CROSSCOMPILING_EMULATOR " " emulator)
file(GENERATE OUTPUT ${played_program}
     CONTENT "#!/bin/sh\nexec ${emulator} '$<TARGET_FILE:inlens>' \"$@\"\n"
     FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
include(replay/tests.cmake)

# Under QEMU, `go` and `cc` are still this machine's. So the tests that run what those build, or
# that compare with their defaults, take this machine's architecture as the target.
if(INLENS_PLATFORM STREQUAL "linux-arm64")
  set_tests_properties(
    unit/benchmark_test unit/load_modules_test unit/load_standard_test replay/inlining/measure
    replay/navigation/run_test replay/projects/compiler_cgo PROPERTIES ENVIRONMENT GOARCH=amd64)
  set_tests_properties(unit/load_changes_test PROPERTIES ENVIRONMENT INLENS_EMULATED_ARCH=arm64)
endif()

# ctest names each of these as not run.
file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/skipped skipped REGEX "^${INLENS_PLATFORM} ")
list(TRANSFORM skipped REPLACE "^[^ ]+ +([^ ]+).*" "\\1")
set_property(TEST ${skipped} PROPERTY DISABLED ON)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/skipped)
