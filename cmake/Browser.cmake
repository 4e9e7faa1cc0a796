# The whole build for browsers, which scripts/build-web starts. It makes the clients of the games in MASTABA_GAMES.

set(MASTABA_GAMES games/tomb CACHE STRING "The folders of the games")
set(MASTABA_LIBRARY_SOURCES "" CACHE PATH "The folder with the sources of the libraries")
set(MASTABA_CLIENT ON)
# No socket, thread, disk or terminal is to be had.
set(mastaba_native_libraries
  admin agones backend bots cli daemon database desktop enet fleet settings storage test_match testing tool web)

enable_language(C)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_BUILD_TYPE MinSizeRel)
set(CMAKE_C_FLAGS_MINSIZEREL -Os)
set(CMAKE_CXX_FLAGS_MINSIZEREL -Os)
set(CMAKE_EXE_LINKER_FLAGS_MINSIZEREL -O1)
# A size_t has 32 bits here, and code that needs 64 would give other results than the native client's.
add_compile_options(-fwasm-exceptions -Werror=shift-count-overflow -Werror=constant-conversion)
if(MASTABA_WERROR)
  add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -Werror)
endif()
add_link_options(-fwasm-exceptions -Wno-version-check -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=2MB)

include(cmake/BrowserLibraries.cmake)
include(cmake/Targets.cmake)
include(cmake/Embed.cmake)
include(cmake/Game.cmake)
include(cmake/Page.cmake)

include_directories(include shared ${PROJECT_SOURCE_DIR})
foreach(folder IN ITEMS schemas shared server bots client)
  add_subdirectory(${folder})
endforeach()
include(cmake/PublicTargets.cmake)

# A game that asks for the installed engine gets this one.
file(WRITE ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/mastaba-config.cmake "set(Mastaba_client_FOUND TRUE)\n")
file(WRITE ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/mastaba-config-version.cmake "set(PACKAGE_VERSION_COMPATIBLE TRUE)\n")
foreach(game IN LISTS MASTABA_GAMES)
  cmake_path(ABSOLUTE_PATH game NORMALIZE)
  string(MD5 folder ${game})
  add_subdirectory(${game} games/${folder} EXCLUDE_FROM_ALL)
endforeach()
if(TARGET tomb_rules AND TARGET duneball_rules)
  add_subdirectory(tests/e2e/determinism)
endif()
