# Builds the libraries from the sources in INLENS_SOURCES, for a program that needs none installed.
# Only libuv's own build is used: those of the others test the system for minutes, or make far more
# than inlens calls.

set(made ${PROJECT_BINARY_DIR}/libraries)

# static_library(NAME FOLDER FILE...) has its headers in FOLDER, and in a folder for those we make.
function(static_library name folder)
  list(TRANSFORM ARGN PREPEND ${INLENS_SOURCES}/${folder}/ REGEX "^[^/]")
  add_library(${name} STATIC EXCLUDE_FROM_ALL ${ARGN})
  set_target_properties(${name} PROPERTIES C_EXTENSIONS ON POSITION_INDEPENDENT_CODE ON)
  file(MAKE_DIRECTORY ${made}/${name})
  target_include_directories(${name} SYSTEM PUBLIC ${INLENS_SOURCES}/${folder} ${made}/${name})
  target_compile_options(${name} PRIVATE -w)
endfunction()

add_subdirectory(${INLENS_SOURCES}/libuv1 ${made}/libuv EXCLUDE_FROM_ALL)
target_compile_options(uv_a PRIVATE -w)
target_include_directories(uv_a SYSTEM INTERFACE ${INLENS_SOURCES}/libuv1/include)

static_library(cjson cjson cJSON.c)
target_compile_definitions(cjson PUBLIC CJSON_HIDE_SYMBOLS)

static_library(utf8proc utf8proc utf8proc.c)
target_compile_definitions(utf8proc PUBLIC UTF8PROC_STATIC)

static_library(zlib zlib adler32.c crc32.c inffast.c inflate.c inftrees.c zutil.c)
# Otherwise it takes macOS for the classic Mac OS, and defines this away.
target_compile_definitions(zlib PRIVATE $<$<BOOL:${APPLE}>:fdopen=fdopen>)

static_library(protobuf_c protobuf-c protobuf-c/protobuf-c.c)

# GMP's own small, portable form. Constants seldom need more than 64 bits, so its speed will do.
static_library(gmp gmp/mini-gmp mini-gmp.c mini-mpq.c)
# This release of mini-mpq.c uses a macro that only mini-gmp.c defines.
target_compile_definitions(gmp PRIVATE GMP_LIMB_MAX=ULONG_MAX)
file(CONFIGURE OUTPUT ${made}/gmp/gmp.h CONTENT "#include <mini-mpq.h>\n")

# The header that is left out has aliases of a kind that only ELF has.
static_library(md libmd/include ../src/sha2.c)
file(CONFIGURE OUTPUT ${made}/md/config.h CONTENT "#define LIBMD_LOCAL_LINK_H\n")
target_compile_definitions(md PRIVATE SHA256_ONLY)

# As PCRE2's NON-AUTOTOOLS-BUILD describes.
set(pcre2 ${INLENS_SOURCES}/pcre2/src)
configure_file(${pcre2}/config.h.generic ${made}/pcre2/config.h COPYONLY)
configure_file(${pcre2}/pcre2.h.generic ${made}/pcre2/pcre2.h COPYONLY)
configure_file(${pcre2}/pcre2_chartables.c.dist ${made}/pcre2/pcre2_chartables.c COPYONLY)
set(parts auto_possess compile context extuni find_bracket match match_data newline ord2utf
    script_run string_utils study tables ucd valid_utf xclass)
list(TRANSFORM parts REPLACE ".+" "pcre2_\\0.c")
static_library(pcre2 pcre2/src ${parts} ${made}/pcre2/pcre2_chartables.c)
target_compile_definitions(pcre2 PUBLIC PCRE2_STATIC
                           PRIVATE HAVE_CONFIG_H PCRE2_CODE_UNIT_WIDTH=8 SUPPORT_UNICODE)

static_library(cmocka cmocka/include ../src/cmocka.c)
target_compile_definitions(cmocka PRIVATE HAVE_INTTYPES_H HAVE_SIGNAL_H HAVE_STRINGS_H
                                          HAVE_SNPRINTF HAVE_VSNPRINTF)
# Otherwise its header defines uintptr_t once more, and with 32 bits under musl.
target_compile_definitions(cmocka PUBLIC $<$<PLATFORM_ID:Linux>:_UINTPTR_T_DEFINED>)

target_link_libraries(inlens_libraries INTERFACE uv_a cjson utf8proc zlib protobuf_c gmp md pcre2)
