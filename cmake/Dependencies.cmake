# Gathers the libraries that the server needs into the target inlens_libraries.

set(INLENS_SOURCES "" CACHE PATH "The libraries' sources, to build them into the program")

add_library(inlens_libraries INTERFACE)
if(INLENS_SOURCES)
  include(${CMAKE_CURRENT_LIST_DIR}/StaticLibraries.cmake)
else()
  find_package(Threads REQUIRED)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(libraries REQUIRED IMPORTED_TARGET libcjson gmp libutf8proc libmd zlib
                    libprotobuf-c)
  # Loading these two as shared libraries would make the server's start a fifth slower.
  pkg_check_modules(early REQUIRED libuv>=1.44 libpcre2-8)
  find_library(INLENS_UV NAMES libuv_a.a uv HINTS ${early_LIBRARY_DIRS} REQUIRED)
  find_library(INLENS_PCRE2 NAMES libpcre2-8.a pcre2-8 HINTS ${early_LIBRARY_DIRS} REQUIRED)
  target_include_directories(inlens_libraries SYSTEM INTERFACE ${early_INCLUDE_DIRS})
  target_link_libraries(inlens_libraries INTERFACE ${INLENS_UV} ${INLENS_PCRE2} ${CMAKE_DL_LIBS})
  pkg_check_modules(tree_sitter QUIET IMPORTED_TARGET tree-sitter>=0.25)
  target_link_libraries(inlens_libraries INTERFACE PkgConfig::libraries Threads::Threads m)
endif()

set(INLENS_TREE_SITTER_SOURCE ${PROJECT_SOURCE_DIR}/.deps/tree-sitter
    CACHE PATH "tree-sitter's lib folder, used when the system has no version from 0.25")
if(tree_sitter_FOUND)
  target_link_libraries(inlens_libraries INTERFACE PkgConfig::tree_sitter)
elseif(EXISTS ${INLENS_TREE_SITTER_SOURCE}/src/lib.c)
  add_library(tree_sitter STATIC ${INLENS_TREE_SITTER_SOURCE}/src/lib.c)
  target_include_directories(tree_sitter SYSTEM PUBLIC ${INLENS_TREE_SITTER_SOURCE}/include)
  target_include_directories(tree_sitter PRIVATE ${INLENS_TREE_SITTER_SOURCE}/src)
  target_compile_definitions(tree_sitter PRIVATE _DEFAULT_SOURCE _DARWIN_C_SOURCE)
  target_link_libraries(inlens_libraries INTERFACE tree_sitter)
else()
  message(FATAL_ERROR "inlens needs tree-sitter 0.25 or later: install it, or run scripts/setup")
endif()
