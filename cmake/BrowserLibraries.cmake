# The libraries, compiled for a browser under the names that Dependencies.cmake gives them. Each gets only the parts
# that the client uses.

# browser_library(TARGET PACKAGE SOURCES globs... [INCLUDE folders...] [DEFINE names...] [LINK targets...])
function(browser_library target package)
  cmake_parse_arguments(arg "" "" "SOURCES;INCLUDE;DEFINE;LINK" ${ARGN})
  list(TRANSFORM arg_SOURCES PREPEND ${MASTABA_LIBRARY_SOURCES}/${package}/)
  list(TRANSFORM arg_INCLUDE PREPEND ${MASTABA_LIBRARY_SOURCES}/${package}/)
  file(GLOB sources ${arg_SOURCES})
  if(NOT sources)
    message(FATAL_ERROR "The sources of ${package} are missing. scripts/build-web fetches them.")
  endif()
  string(MAKE_C_IDENTIFIER browser_${target} name)
  add_library(${name} STATIC EXCLUDE_FROM_ALL ${sources})
  add_library(${target} ALIAS ${name})
  set_target_properties(${name} PROPERTIES UNITY_BUILD OFF)
  target_include_directories(${name} SYSTEM PUBLIC ${arg_INCLUDE} ${written})
  target_compile_definitions(${name} PRIVATE ${arg_DEFINE})
  target_compile_options(${name} PRIVATE -w)
  target_link_libraries(${name} PUBLIC ${arg_LINK})
endfunction()

# Headers that the libraries' own builds would write, and the system's libraries that are only headers.
set(written ${PROJECT_BINARY_DIR}/library_headers)
file(MAKE_DIRECTORY ${written}/ogg ${written}/sodium)
foreach(header IN ITEMS flatbuffers fmt nlohmann toml++ utf8cpp xxhash.h sodium/version.h sodium/export.h)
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

foreach(target IN ITEMS fmt::fmt flatbuffers::flatbuffers nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus
                        PkgConfig::mastaba_libxxhash mastaba_utfcpp
                        # The page does the work of these.
                        PkgConfig::mastaba_icu-i18n PkgConfig::mastaba_icu-uc SDL2_ttf::SDL2_ttf Threads::Threads mastaba_asio)
  add_library(${target} INTERFACE IMPORTED GLOBAL)
  target_include_directories(${target} INTERFACE ${written} ${written}/utf8cpp)
  target_compile_definitions(${target} INTERFACE FMT_HEADER_ONLY XXH_INLINE_ALL)
endforeach()
file(WRITE ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/fmt-config.cmake "")
find_program(MASTABA_FLATC flatc REQUIRED NO_CMAKE_FIND_ROOT_PATH)
add_executable(flatbuffers::flatc IMPORTED GLOBAL)
set_target_properties(flatbuffers::flatc PROPERTIES IMPORTED_LOCATION ${MASTABA_FLATC})

browser_library(ZLIB::ZLIB zlib SOURCES adler32.c crc32.c deflate.c inf*.c trees.c zutil.c INCLUDE .)
browser_library(PkgConfig::mastaba_libzstd libzstd SOURCES lib/common/*.c lib/compress/*.c lib/decompress/*.c INCLUDE lib)
browser_library(pugixml::pugixml pugixml SOURCES src/pugixml.cpp INCLUDE src)
browser_library(PkgConfig::mastaba_libpng libpng1.6 SOURCES png.c png[egmprsw]*.c pngtrans.c INCLUDE . LINK ZLIB::ZLIB)
browser_library(PkgConfig::mastaba_ogg libogg SOURCES src/*.c INCLUDE include)
browser_library(PkgConfig::mastaba_vorbisfile libvorbis
  SOURCES lib/bitrate.c lib/block.c lib/codebook.c lib/envelope.c lib/floor*.c lib/info.c lib/lpc.c lib/lsp.c
          lib/mapping0.c lib/mdct.c lib/psy.c lib/re*.c lib/s*.c lib/vorbisfile.c lib/window.c
  INCLUDE include LINK PkgConfig::mastaba_ogg)
browser_library(PkgConfig::mastaba_imgui imgui SOURCES imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp INCLUDE .)

set(sodium_parts
  crypto_aead/chacha20poly1305/*/*.c crypto_auth/hmacsha256/*.c crypto_core/ed25519/ref10/*.c crypto_core/salsa/*/*.c
  crypto_generichash/*.c crypto_generichash/blake2b/ref/*ref.c crypto_generichash/blake2b/ref/generichash*.c
  crypto_hash/sha*/*/*.c crypto_onetimeauth/poly1305/*.c crypto_onetimeauth/poly1305/donna/*.c
  crypto_pwhash/argon2/argon2-core.c crypto_pwhash/argon2/argon2-fill-block-ref.c crypto_pwhash/argon2/blake2b-long.c
  crypto_scalarmult/*.c crypto_scalarmult/curve25519/*.c crypto_scalarmult/curve25519/ref10/*.c
  crypto_shorthash/*.c crypto_shorthash/siphash24/ref/*.c crypto_sign/*.c crypto_sign/ed25519/ref10/*.c
  crypto_stream/chacha20/*.c crypto_stream/chacha20/ref/*.c crypto_stream/salsa20/*.c crypto_stream/salsa20/ref/*.c
  crypto_verify/*.c crypto_verify/*/*.c randombytes/*.c sodium/*.c)
list(TRANSFORM sodium_parts PREPEND src/libsodium/)
browser_library(PkgConfig::mastaba_libsodium libsodium SOURCES ${sodium_parts}
  INCLUDE src/libsodium/include DEFINE CONFIGURED NATIVE_LITTLE_ENDIAN)
target_include_directories(browser_PkgConfig__mastaba_libsodium
  PRIVATE ${MASTABA_LIBRARY_SOURCES}/libsodium/src/libsodium/include/sodium ${written}/sodium)

set(sdl_parts *.c atomic/*.c audio/*.c cpuinfo/*.c events/*.c file/*.c haptic/*.c joystick/*.c render/*.c
  render/opengles2/*.c render/software/*.c sensor/*.c stdlib/*.c thread/*.c thread/generic/*.c timer/*.c timer/unix/*.c
  video/*.c video/yuv2rgb/*.c audio/emscripten/*.c joystick/emscripten/*.c video/emscripten/*.c
  audio/disk/*.c audio/dummy/*.c haptic/dummy/*.c loadso/dlopen/*.c sensor/dummy/*.c)
list(TRANSFORM sdl_parts PREPEND src/)
browser_library(SDL2::SDL2 libsdl2 SOURCES ${sdl_parts} INCLUDE include)
# Emscripten has headers of another SDL, which must not be found first.
target_compile_options(browser_SDL2__SDL2 PUBLIC -I${MASTABA_LIBRARY_SOURCES}/libsdl2/include)
browser_library(SDL2_image::SDL2_image libsdl2-image SOURCES IMG*.c src/IMG*.c INCLUDE . include
  DEFINE LOAD_PNG LINK SDL2::SDL2 PkgConfig::mastaba_libpng)
browser_library(SDL2_mixer::SDL2_mixer libsdl2-mixer
  SOURCES src/*.c src/codecs/load_*.c src/codecs/mp3utils.c src/codecs/music_ogg.c src/codecs/music_wav.c
  INCLUDE include src src/codecs DEFINE MUSIC_WAV MUSIC_OGG LINK SDL2::SDL2 PkgConfig::mastaba_vorbisfile)
