# The settings and the libraries of a build for browsers.

# No socket, thread, disk or terminal is to be had.
set(mastaba_absent_libraries
  admin agones backend bots cli daemon database desktop enet fleet fonts http settings storage test_match testing tool web)

set(CMAKE_BUILD_TYPE MinSizeRel)
set(CMAKE_C_FLAGS_MINSIZEREL -Os)
set(CMAKE_CXX_FLAGS_MINSIZEREL -Os)
set(CMAKE_EXE_LINKER_FLAGS_MINSIZEREL -O1)
# A size_t has 32 bits here, and code that needs 64 would give other results than the native client's.
add_compile_options(-fwasm-exceptions -Werror=shift-count-overflow -Werror=constant-conversion)
add_link_options(-fwasm-exceptions -Wno-version-check -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=2MB)

credit(Emscripten ${EMSCRIPTEN_ROOT_PATH}/LICENSE)
credit(musl ${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT)
credit(libc++ ${EMSCRIPTEN_ROOT_PATH}/system/lib/libcxx/LICENSE.TXT)

# The page does the work of these.
absent_libraries(PkgConfig::mastaba_icu-i18n PkgConfig::mastaba_icu-uc SDL2_ttf::SDL2_ttf Threads::Threads mastaba_asio)
add_base_libraries()

set(sdl_parts *.c atomic/*.c audio/*.c cpuinfo/*.c events/*.c file/*.c haptic/*.c joystick/*.c render/*.c
  render/opengles2/*.c render/software/*.c sensor/*.c stdlib/*.c thread/*.c thread/generic/*.c timer/*.c timer/unix/*.c
  video/*.c video/yuv2rgb/*.c audio/emscripten/*.c joystick/emscripten/*.c video/emscripten/*.c
  audio/disk/*.c audio/dummy/*.c haptic/dummy/*.c loadso/dlopen/*.c sensor/dummy/*.c)
list(TRANSFORM sdl_parts PREPEND src/)
source_library(SDL2::SDL2 libsdl2 SOURCES ${sdl_parts} INCLUDE include)
# Emscripten has headers of another SDL, which must not be found first.
target_compile_options(source_libsdl2 PUBLIC -I${MASTABA_LIBRARY_SOURCES}/libsdl2/include)
add_sdl_codecs()

include(${CMAKE_CURRENT_LIST_DIR}/Page.cmake)

function(finish_game)
  if(TARGET ${program}-client)
    add_page(${program}-client)
  endif()
endfunction()
