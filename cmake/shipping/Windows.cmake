# The settings and the libraries of a build for Windows, whose programs need only Windows' own DLLs.

# Those of the dedicated server.
set(mastaba_absent_libraries admin agones backend daemon fleet web)

include(${CMAKE_CURRENT_LIST_DIR}/Desktop.cmake)
enable_language(RC)
add_compile_options($<$<COMPILE_LANGUAGE:C,CXX>:-fstack-protector-strong> $<$<COMPILE_LANGUAGE:CXX>:-Wa,-mbig-obj>)
# Every thread gets as much stack as on Linux.
add_link_options(-static -fstack-protector-strong LINKER:--stack,8388608)
credit_packages(g++-mingw-w64-x86-64-posix mingw-w64-x86-64-dev)

add_base_libraries()
target_link_libraries(mastaba_asio INTERFACE mswsock ws2_32)
target_link_libraries(mastaba_boost INTERFACE mswsock ws2_32)
source_library(PkgConfig::mastaba_libenet enet SOURCES *.c INCLUDE include LINK winmm ws2_32)

add_icu_data()
source_library(PkgConfig::mastaba_icu-uc icu INCLUDE source/common source/i18n
  SOURCES source/common/*.cpp source/i18n/uspoof.cpp source/i18n/uspoof_impl.cpp source/i18n/scriptset.cpp source/i18n/ucln_in.cpp
  DEFINE U_COMMON_IMPLEMENTATION U_I18N_IMPLEMENTATION U_CHARSET_IS_UTF8=1 UCONFIG_NO_CONVERSION=1 UCONFIG_NO_FILE_IO=1
         UCONFIG_NO_SERVICE=1
  OPTIONS -O1 LINK icu_data)
# Old character sets, domain names, currencies and the matching of locales.
get_target_property(sources source_icu SOURCES)
list(FILTER sources EXCLUDE REGEX "/(ucnv|serv|usprep|uidna|uts46|punycode|ucurr|locdistance|localematcher|localeprior|ushape|ubiditransform|caniter|static_uni)[^/]*$")
set_target_properties(source_icu PROPERTIES SOURCES "${sources}")
target_compile_definitions(source_icu PUBLIC U_STATIC_IMPLEMENTATION)
add_library(PkgConfig::mastaba_icu-i18n ALIAS source_icu)

set(sqlite ${PROJECT_BINARY_DIR}/sqlite)
file(MAKE_DIRECTORY ${sqlite})
add_custom_command(OUTPUT ${sqlite}/sqlite3.c ${sqlite}/sqlite3.h WORKING_DIRECTORY ${sqlite}
  COMMAND sh ${MASTABA_LIBRARY_SOURCES}/sqlite3/configure --disable-tcl > configure.log
  COMMAND make sqlite3.c > make.log VERBATIM)
add_library(source_sqlite3 STATIC ${sqlite}/sqlite3.c)
add_library(PkgConfig::mastaba_sqlite3 ALIAS source_sqlite3)
target_include_directories(source_sqlite3 SYSTEM PUBLIC ${sqlite})
target_compile_options(source_sqlite3 PRIVATE -w -O1)
credit_source(sqlite3)

block()
  foreach(option IN ITEMS BROTLI BZIP2 HARFBUZZ PNG ZLIB)
    set(FT_DISABLE_${option} ON)
  endforeach()
  set(SKIP_INSTALL_ALL ON)
  add_library_project(freetype)
  target_compile_definitions(freetype PRIVATE FT_CONFIG_OPTION_SYSTEM_ZLIB)
  target_link_libraries(freetype PRIVATE ZLIB::ZLIB)
  target_compile_options(freetype PRIVATE -w)
  add_library(Freetype::Freetype ALIAS freetype)
  set(HAVE_WINDOWS_GAMING_INPUT_H FALSE)  # SDL's code for it does not compile with MinGW's header.
  add_sdl()
endblock()

# Windows 10, and no macros for min, max and the names of its rarer parts.
add_compile_definitions(_WIN32_WINNT=0x0A00 NOMINMAX WIN32_LEAN_AND_MEAN)

# Gives each program the icon, its name and version, and a manifest.
function(finish_game)
  set(folder ${CMAKE_BINARY_DIR}/resources/${program})
  set(templates ${PROJECT_SOURCE_DIR}/packaging/windows)
  file(MAKE_DIRECTORY ${folder})
  add_custom_command(OUTPUT ${folder}/icon.ico COMMAND ${templates}/make-icon.sh ${icon} ${folder}/icon.ico
    DEPENDS ${icon} ${templates}/make-icon.sh VERBATIM)
  configure_file(${templates}/manifest.xml ${folder} COPYONLY)
  string(REPLACE . , numbers ${version})
  string(REPLACE "\\" "\\\\" title "${title}")
  string(REPLACE "\"" "\"\"" title "${title}")
  configure_file(${templates}/resources.rc.in ${folder}/resources.rc @ONLY)
  set_source_files_properties(${folder}/resources.rc PROPERTIES OBJECT_DEPENDS "${folder}/icon.ico;${folder}/manifest.xml")
  add_library(${program}-resources OBJECT ${folder}/resources.rc)
  foreach(target IN ITEMS ${program}-client ${program}-bots ${program})
    if(TARGET ${target})
      target_link_libraries(${target} PRIVATE ${program}-resources)
    endif()
  endforeach()
  if(TARGET ${program}-client)
    set_target_properties(${program}-client PROPERTIES WIN32_EXECUTABLE ON)
  endif()
endfunction()
