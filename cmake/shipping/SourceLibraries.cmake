# Compiles libraries under the names that Dependencies.cmake gives them. Each gets only the parts that the engine uses.

# The system's libraries that are only headers, apart from the rest of /usr/include. Here too go the headers that the
# libraries' own builds would write.
set(written ${PROJECT_BINARY_DIR}/library_headers)
file(MAKE_DIRECTORY ${written}/ogg ${written}/sodium)

# header_library(TARGET PACKAGE HEADERS paths... [DEFINE names...])
function(header_library target package)
  cmake_parse_arguments(arg "" "" "HEADERS;DEFINE" ${ARGN})
  foreach(header IN LISTS arg_HEADERS)
    file(CREATE_LINK /usr/include/${header} ${written}/${header} SYMBOLIC)
  endforeach()
  add_library(${target} INTERFACE IMPORTED GLOBAL)
  target_include_directories(${target} INTERFACE ${written})
  target_compile_definitions(${target} INTERFACE ${arg_DEFINE})
  credit_packages(${package})
endfunction()

# absent_libraries(TARGET...) are named by the engine, but serve only sources that this system does without.
function(absent_libraries)
  foreach(target IN LISTS ARGN)
    add_library(${target} INTERFACE IMPORTED GLOBAL)
  endforeach()
endfunction()

# source_library(TARGET PACKAGE SOURCES globs... [INCLUDE folders...] [DEFINE names...] [OPTIONS flags...] [LINK targets...])
# The target that compiles it is source_PACKAGE.
function(source_library target package)
  cmake_parse_arguments(arg "" "" "SOURCES;INCLUDE;DEFINE;OPTIONS;LINK" ${ARGN})
  list(TRANSFORM arg_SOURCES PREPEND ${MASTABA_LIBRARY_SOURCES}/${package}/)
  list(TRANSFORM arg_INCLUDE PREPEND ${MASTABA_LIBRARY_SOURCES}/${package}/)
  file(GLOB sources ${arg_SOURCES})
  if(NOT sources)
    message(FATAL_ERROR "The sources of ${package} are missing from ${MASTABA_LIBRARY_SOURCES}")
  endif()
  set(name source_${package})
  add_library(${name} STATIC EXCLUDE_FROM_ALL ${sources})
  add_library(${target} ALIAS ${name})
  target_include_directories(${name} SYSTEM PUBLIC ${arg_INCLUDE} ${written})
  target_compile_definitions(${name} PRIVATE ${arg_DEFINE})
  target_compile_options(${name} PRIVATE -w ${arg_OPTIONS})
  target_link_libraries(${name} PUBLIC ${arg_LINK})
  credit_source(${package})
endfunction()

header_library(fmt::fmt libfmt-dev HEADERS fmt DEFINE FMT_HEADER_ONLY)
header_library(flatbuffers::flatbuffers libflatbuffers-dev HEADERS flatbuffers)
header_library(nlohmann_json::nlohmann_json nlohmann-json3-dev HEADERS nlohmann)
header_library(tomlplusplus::tomlplusplus libtomlplusplus-dev HEADERS toml++)
header_library(PkgConfig::mastaba_libxxhash libxxhash-dev HEADERS xxhash.h DEFINE XXH_INLINE_ALL)
header_library(mastaba_utfcpp libutfcpp-dev HEADERS utf8cpp)
target_include_directories(mastaba_utfcpp INTERFACE ${written}/utf8cpp)
file(WRITE ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/fmt-config.cmake "")
find_program(MASTABA_FLATC flatc REQUIRED NO_CMAKE_FIND_ROOT_PATH)
add_executable(flatbuffers::flatc IMPORTED GLOBAL)
set_target_properties(flatbuffers::flatc PROPERTIES IMPORTED_LOCATION ${MASTABA_FLATC})

# Those of which Linux takes Debian's static builds.
function(add_base_libraries)
  foreach(header IN ITEMS sodium/version.h sodium/export.h)
    file(CREATE_LINK /usr/include/${header} ${written}/${header} SYMBOLIC)
  endforeach()
  configure_file(${MASTABA_LIBRARY_SOURCES}/libpng1.6/scripts/pnglibconf.h.prebuilt ${written}/pnglibconf.h COPYONLY)
  file(CONFIGURE OUTPUT ${written}/ogg/config_types.h CONTENT [[
#include <stdint.h>
typedef int16_t ogg_int16_t;
typedef uint16_t ogg_uint16_t;
typedef int32_t ogg_int32_t;
typedef uint32_t ogg_uint32_t;
typedef int64_t ogg_int64_t;
typedef uint64_t ogg_uint64_t;
]])

  source_library(ZLIB::ZLIB zlib SOURCES adler32.c crc32.c deflate.c inf*.c trees.c zutil.c INCLUDE .)
  source_library(PkgConfig::mastaba_libzstd libzstd SOURCES lib/common/*.c lib/compress/*.c lib/decompress/*.c
    INCLUDE lib DEFINE ZSTD_DISABLE_ASM)
  source_library(pugixml::pugixml pugixml SOURCES src/pugixml.cpp INCLUDE src)
  source_library(PkgConfig::mastaba_libpng libpng1.6 SOURCES png.c png[egmprsw]*.c pngtrans.c INCLUDE . LINK ZLIB::ZLIB)
  source_library(PkgConfig::mastaba_ogg libogg SOURCES src/*.c INCLUDE include)
  source_library(PkgConfig::mastaba_vorbisfile libvorbis
    SOURCES lib/bitrate.c lib/block.c lib/codebook.c lib/envelope.c lib/floor*.c lib/info.c lib/lpc.c lib/lsp.c
            lib/mapping0.c lib/mdct.c lib/psy.c lib/re*.c lib/s*.c lib/vorbisfile.c lib/window.c
    INCLUDE include LINK PkgConfig::mastaba_ogg)
  source_library(PkgConfig::mastaba_imgui imgui SOURCES imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp INCLUDE .)

  set(sodium_parts
    crypto_aead/chacha20poly1305/*/*.c crypto_auth/hmacsha256/*.c crypto_core/ed25519/ref10/*.c crypto_core/salsa/*/*.c
    crypto_generichash/*.c crypto_generichash/blake2b/ref/*ref.c crypto_generichash/blake2b/ref/generichash*.c
    crypto_hash/sha*/*/*.c crypto_onetimeauth/poly1305/*.c crypto_onetimeauth/poly1305/donna/*.c
    crypto_pwhash/argon2/argon2-core.c crypto_pwhash/argon2/argon2-fill-block-ref.c crypto_pwhash/argon2/blake2b-long.c
    crypto_scalarmult/*.c crypto_scalarmult/curve25519/*.c crypto_scalarmult/curve25519/ref10/*.c
    crypto_shorthash/*.c crypto_shorthash/siphash24/ref/*.c crypto_sign/*.c
    crypto_sign/ed25519/*.c crypto_sign/ed25519/ref10/*.c
    crypto_stream/chacha20/*.c crypto_stream/chacha20/ref/*.c crypto_stream/salsa20/*.c crypto_stream/salsa20/ref/*.c
    crypto_verify/*.c crypto_verify/*/*.c randombytes/*.c randombytes/sysrandom/*.c sodium/*.c)
  list(TRANSFORM sodium_parts PREPEND src/libsodium/)
  source_library(PkgConfig::mastaba_libsodium libsodium SOURCES ${sodium_parts}
    INCLUDE src/libsodium/include DEFINE CONFIGURED NATIVE_LITTLE_ENDIAN)
  target_include_directories(source_libsodium
    PRIVATE ${MASTABA_LIBRARY_SOURCES}/libsodium/src/libsodium/include/sodium ${written}/sodium)
  target_compile_definitions(source_libsodium PUBLIC SODIUM_STATIC)
endfunction()

function(add_sdl_codecs)
  source_library(SDL2_image::SDL2_image libsdl2-image SOURCES IMG*.c src/IMG*.c INCLUDE . include
    DEFINE LOAD_PNG LINK SDL2::SDL2 PkgConfig::mastaba_libpng)
  source_library(SDL2_mixer::SDL2_mixer libsdl2-mixer
    SOURCES src/*.c src/codecs/load_*.c src/codecs/mp3utils.c src/codecs/music_ogg.c src/codecs/music_wav.c
    INCLUDE include src src/codecs DEFINE MUSIC_WAV MUSIC_OGG LINK SDL2::SDL2 PkgConfig::mastaba_vorbisfile)
endfunction()
