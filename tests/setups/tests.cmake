# The set-ups that people have: repositories, links, toolchains, flags of go, cgo and full disks.

file(GLOB programs CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*_test.py)
foreach(program ${programs})
  string(REGEX REPLACE ".*/(.*)_test.py" "setups/\\1" name ${program})
  add_test(NAME ${name} COMMAND python3 -B ${program} $<TARGET_FILE:inlens>)
endforeach()
