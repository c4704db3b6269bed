# The replay tests of a program for another platform. `inlens` here starts it in its emulator.

set(played_program ${CMAKE_CURRENT_BINARY_DIR}/inlens)
list(JOIN CMAKE_CROSSCOMPILING_EMULATOR " " emulator)
file(GENERATE OUTPUT ${played_program}
     CONTENT "#!/bin/sh\nexec ${emulator} '$<TARGET_FILE:inlens>' \"$@\"\n"
     FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
include(replay/tests.cmake)

# ctest names each of these as not run.
file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/skipped skipped REGEX "^${INLENS_PLATFORM} ")
list(TRANSFORM skipped REPLACE "^[^ ]+ +([^ ]+).*" "\\1")
set_property(TEST ${skipped} PROPERTY DISABLED ON)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/skipped)
