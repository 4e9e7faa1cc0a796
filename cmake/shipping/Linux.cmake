# The settings and the libraries of a build for any Linux. The client and the bots need only the C library. The server
# and the tool also load libraries of which Debian has no static build, and find them in lib/ beside themselves.

include(${CMAKE_CURRENT_LIST_DIR}/Desktop.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/../Hardening.cmake)
add_link_options(LINKER:--as-needed)
credit_packages(g++)

# static_library(TARGET PACKAGE NAME... [LINK targets...]) takes libNAME.a from a package.
function(static_library target package)
  cmake_parse_arguments(arg "" "" LINK ${ARGN})
  list(TRANSFORM arg_UNPARSED_ARGUMENTS REPLACE ".+" "-l:lib\\0.a")
  add_library(${target} INTERFACE IMPORTED GLOBAL)
  target_link_libraries(${target} INTERFACE ${arg_UNPARSED_ARGUMENTS} ${arg_LINK})
  credit_packages(${package})
endfunction()

add_icu_data()
static_library(PkgConfig::mastaba_icu-uc libicu-dev icui18n icuuc LINK icu_data)
add_library(PkgConfig::mastaba_icu-i18n ALIAS PkgConfig::mastaba_icu-uc)
static_library(ZLIB::ZLIB zlib1g-dev z)
static_library(PkgConfig::mastaba_libzstd libzstd-dev zstd)
static_library(PkgConfig::mastaba_libsodium libsodium-dev sodium)
static_library(PkgConfig::mastaba_sqlite3 libsqlite3-dev sqlite3)
static_library(pugixml::pugixml libpugixml-dev pugixml)
static_library(PkgConfig::mastaba_libpng libpng-dev png LINK ZLIB::ZLIB)
static_library(PkgConfig::mastaba_ogg libogg-dev ogg)
static_library(PkgConfig::mastaba_vorbisfile libvorbis-dev vorbisfile vorbis LINK PkgConfig::mastaba_ogg)
static_library(PkgConfig::mastaba_imgui libimgui-dev imgui stb)
target_include_directories(PkgConfig::mastaba_imgui INTERFACE /usr/include/imgui)
static_library(Freetype::Freetype libfreetype-dev freetype brotlidec brotlicommon bz2 LINK PkgConfig::mastaba_libpng)
target_include_directories(Freetype::Freetype INTERFACE /usr/include/freetype2)
static_library(PkgConfig::mastaba_fontconfig libfontconfig-dev fontconfig expat LINK Freetype::Freetype)
credit_packages(libbrotli-dev libbz2-dev libexpat1-dev libstb-dev)

source_library(PkgConfig::mastaba_libenet enet SOURCES *.c INCLUDE include
  DEFINE HAS_FCNTL HAS_POLL HAS_GETADDRINFO HAS_GETNAMEINFO HAS_INET_PTON HAS_INET_NTOP HAS_MSGHDR_FLAGS HAS_SOCKLEN_T)
add_sdl()

find_package(PkgConfig REQUIRED)
foreach(module IN ITEMS libcrypto libcurl libpq libssl prometheus-cpp-core)
  pkg_check_modules(mastaba_${module} REQUIRED IMPORTED_TARGET GLOBAL ${module})
endforeach()

# The client must bring no shared library, since the display's drivers may need a later version of the same.
function(finish_game)
  foreach(target IN ITEMS ${program}-client ${program}-bots ${program})
    if(TARGET ${target})
      target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc)
    endif()
  endforeach()
  foreach(target IN ITEMS ${program}-server ${program})
    # The older kind of path also serves the libraries that those in it load.
    target_link_options(${target} PRIVATE LINKER:--disable-new-dtags)
    set_target_properties(${target} PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN/lib)
  endforeach()
endfunction()
