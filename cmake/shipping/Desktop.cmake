# What the builds for Windows and for any Linux share.

set(CMAKE_BUILD_TYPE Release)
set(CMAKE_C_FLAGS_RELEASE -O2)
set(CMAKE_CXX_FLAGS_RELEASE -O2)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
find_program(CMAKE_C_COMPILER_LAUNCHER ccache)
find_program(CMAKE_CXX_COMPILER_LAUNCHER ccache)
add_compile_options(-ffunction-sections)
add_link_options(-s LINKER:--gc-sections)

find_package(Threads REQUIRED)
header_library(CLI11::CLI11 libcli11-dev HEADERS CLI)
header_library(mastaba_asio libasio-dev HEADERS asio asio.hpp)
file(GLOB boost_packages RELATIVE /usr/share/doc /usr/share/doc/libboost[0-9].*[0-9]-dev)
list(GET boost_packages -1 boost_package)
header_library(mastaba_boost ${boost_package} HEADERS boost)

# A library's own CMakeLists.txt, with the options that the caller has set as variables.
function(add_library_project package)
  set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
  set(CMAKE_POLICY_DEFAULT_CMP0126 NEW)
  add_subdirectory(${MASTABA_LIBRARY_SOURCES}/${package} ${package} EXCLUDE_FROM_ALL SYSTEM)
  credit_source(${package})
endfunction()

# On Linux, SDL loads the desktop's libraries when it runs, and does without those that are missing.
function(add_sdl)
  set(SDL_STATIC ON)
  foreach(option IN ITEMS SHARED TEST VULKAN HAPTIC POWER LOCALE FILESYSTEM KMSDRM SNDIO LIBSAMPLERATE)
    set(SDL_${option} OFF)
  endforeach()
  add_library_project(libsdl2)
  target_compile_options(SDL2-static PRIVATE -w)
  target_compile_definitions(SDL2-static INTERFACE SDL_MAIN_HANDLED)
  if(NOT TARGET SDL2::SDL2)
    add_library(SDL2::SDL2 ALIAS SDL2-static)
  endif()
  add_sdl_codecs()
  # Text is shaped once for each line, so this is not worth the compiler's minutes at -O2.
  source_library(harfbuzz::harfbuzz harfbuzz SOURCES src/harfbuzz.cc INCLUDE src
    DEFINE HAVE_FREETYPE HB_NO_MT OPTIONS -O1 -fno-exceptions LINK Freetype::Freetype)
  source_library(SDL2_ttf::SDL2_ttf libsdl2-ttf SOURCES SDL_ttf.c INCLUDE .
    DEFINE TTF_USE_HARFBUZZ=1 LINK SDL2::SDL2 harfbuzz::harfbuzz)
endfunction()

# Makes icu_data, which holds only the tables that the engine asks for.
function(add_icu_data)
  execute_process(COMMAND pkg-config --variable=libdir icu-uc OUTPUT_VARIABLE folder OUTPUT_STRIP_TRAILING_WHITESPACE)
  set(shrink ${PROJECT_SOURCE_DIR}/scripts/lib/shrink-icu-data)
  add_custom_command(OUTPUT icu_data.c COMMAND ${shrink} ${folder}/libicudata.so icu_data.c
    DEPENDS ${shrink} ${folder}/libicudata.so VERBATIM)
  file(CREATE_LINK /usr/include/unicode ${written}/unicode SYMBOLIC)
  add_library(icu_data STATIC icu_data.c)
  target_include_directories(icu_data SYSTEM PRIVATE ${written})
endfunction()
