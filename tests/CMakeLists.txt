# Each unit/NAME_test.c is a cmocka program. Each folder with a tests.cmake adds its own tests.

pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PUBLIC TESTS_DIRECTORY="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC inlens_core PkgConfig::cmocka)

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*_test.c)
foreach(source IN LISTS unit_sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  add_test(NAME unit/${name} COMMAND ${name})
endforeach()

# add_test_for_each_go(NAME COMMAND...) adds NAME/go1.25 and so on, with that Go first on PATH.
set(go_versions 1.25 1.26 1.27)
set(with_go ${CMAKE_CURRENT_SOURCE_DIR}/with_go)
function(add_test_for_each_go name)
  foreach(version IN LISTS go_versions)
    add_test(NAME ${name}/go${version} COMMAND ${with_go} ${version} ${ARGN})
  endforeach()
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */tests.cmake)
foreach(suite IN LISTS suites)
  include(${suite})
endforeach()
