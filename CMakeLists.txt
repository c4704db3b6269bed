cmake_minimum_required(VERSION 3.20)
project(inlens VERSION 0.1.0 LANGUAGES C)

option(INLENS_TESTS "Build the tests (needs cmocka)" OFF)
option(INLENS_WERROR "Treat warnings as errors" OFF)
option(INLENS_LTO "With GCC, optimize the program as a whole: a tenth faster, and slow to link" ON)
set(INLENS_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(INLENS_SANITIZE)
  add_compile_options(-fsanitize=${INLENS_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${INLENS_SANITIZE})
endif()

include(cmake/Dependencies.cmake)

file(GLOB grammar_sources CONFIGURE_DEPENDS grammar/*/src/*.c)
file(GLOB_RECURSE server_sources CONFIGURE_DEPENDS server/*.c)
list(FILTER server_sources EXCLUDE REGEX "/server/cli/main\\.c$")
if(WIN32)
  list(FILTER server_sources EXCLUDE REGEX "/base/os/unix/")
else()
  list(FILTER server_sources EXCLUDE REGEX "/base/os/windows/")
endif()

# The report's page.css becomes the C string report_page_css, and so on.
file(GLOB report_files CONFIGURE_DEPENDS server/report/*.css server/report/*.js)
foreach(file IN LISTS report_files)
  get_filename_component(name ${file} NAME)
  string(MAKE_C_IDENTIFIER report_${name} symbol)
  add_custom_command(
    OUTPUT ${symbol}.c
    COMMAND ${CMAKE_COMMAND} -DINPUT=${file} -DSYMBOL=${symbol} -DOUTPUT=${symbol}.c -P
            ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
    DEPENDS ${file} cmake/Embed.cmake)
  list(APPEND server_sources ${PROJECT_BINARY_DIR}/${symbol}.c)
endforeach()

# The reader of profiles is generated from its description.
find_program(PROTOC_C protoc-c REQUIRED)
set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})
add_custom_command(
  OUTPUT ${generated}/pprof.pb-c.c ${generated}/pprof.pb-c.h
  COMMAND ${PROTOC_C} --c_out=${generated} pprof.proto
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/server/go/profile
  DEPENDS server/go/profile/pprof.proto)
add_custom_target(generated_headers DEPENDS ${generated}/pprof.pb-c.h)
list(APPEND server_sources ${generated}/pprof.pb-c.c)
set_source_files_properties(server/go/profile/pprof.c server/go/profile/unpack.c
                            PROPERTIES COMPILE_OPTIONS "-isystem;${generated}")

add_library(inlens_core STATIC ${server_sources} ${grammar_sources})
add_dependencies(inlens_core generated_headers)
target_include_directories(inlens_core PUBLIC server)
target_compile_definitions(inlens_core PUBLIC _XOPEN_SOURCE=700 $<$<BOOL:${APPLE}>:_DARWIN_C_SOURCE>
                                              INLENS_VERSION="${PROJECT_VERSION}")
target_compile_options(inlens_core PUBLIC -Wall -Wextra $<$<BOOL:${INLENS_WERROR}>:-Werror>)
target_link_libraries(inlens_core PUBLIC inlens_libraries)
if(WIN32)
  # zig takes a manifest too, but first spends minutes on building its own resource compiler.
  find_program(LLVM_RC llvm-rc-22 REQUIRED)
  set(resources ${PROJECT_BINARY_DIR}/inlens.res)
  execute_process(COMMAND ${LLVM_RC} -no-preprocess -fo ${resources} -- inlens.rc
                  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/packaging COMMAND_ERROR_IS_FATAL ANY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS packaging/inlens.manifest)
  # Each thread reserves the deepest stack that any needs: see system_stack_size.
  target_link_options(inlens_core PUBLIC LINKER:--stack,0x40000000 ${resources})
endif()

add_executable(inlens server/cli/main.c)
target_link_libraries(inlens PRIVATE inlens_core)

# The objects keep their machine code too, so that the tests link quickly.
if(INLENS_LTO AND CMAKE_C_COMPILER_ID STREQUAL GNU AND NOT INLENS_SANITIZE
   AND NOT CMAKE_BUILD_TYPE STREQUAL Debug)
  target_compile_options(inlens_core PRIVATE -flto -ffat-lto-objects)
  target_link_options(inlens_core INTERFACE
                      $<IF:$<STREQUAL:$<TARGET_PROPERTY:NAME>,inlens>,-flto=auto,-fno-lto>)
endif()

include(cmake/Install.cmake)

if(INLENS_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
