# Gathers the libraries that the server needs into the target inlens_libraries.

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(libraries REQUIRED IMPORTED_TARGET libcjson gmp libutf8proc libmd zlib
                  libprotobuf-c)

add_library(inlens_libraries INTERFACE)
target_link_libraries(inlens_libraries INTERFACE PkgConfig::libraries Threads::Threads m)

set(INLENS_TREE_SITTER_SOURCE ${PROJECT_SOURCE_DIR}/.deps/tree-sitter
    CACHE PATH "tree-sitter's lib folder, used when the system has no version from 0.25")
pkg_check_modules(tree_sitter QUIET IMPORTED_TARGET tree-sitter>=0.25)
if(tree_sitter_FOUND)
  target_link_libraries(inlens_libraries INTERFACE PkgConfig::tree_sitter)
elseif(EXISTS ${INLENS_TREE_SITTER_SOURCE}/src/lib.c)
  add_library(tree_sitter STATIC ${INLENS_TREE_SITTER_SOURCE}/src/lib.c)
  target_include_directories(tree_sitter SYSTEM PUBLIC ${INLENS_TREE_SITTER_SOURCE}/include)
  target_include_directories(tree_sitter PRIVATE ${INLENS_TREE_SITTER_SOURCE}/src)
  target_compile_definitions(tree_sitter PRIVATE _DEFAULT_SOURCE)
  target_link_libraries(inlens_libraries INTERFACE tree_sitter)
else()
  message(FATAL_ERROR "inlens needs tree-sitter 0.25 or later: install it, or run scripts/setup")
endif()
