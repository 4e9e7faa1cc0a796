# The whole build for browsers, for Windows or for any Linux, which scripts/build-web and scripts/package start. It
# makes the programs of the games whose folders MASTABA_GAMES lists. MASTABA_LIBRARY_SOURCES holds the libraries' sources.

set(MASTABA_CLIENT ON)
set(mastaba_is_outer_build TRUE)
set_property(GLOBAL PROPERTY mastaba_source ${PROJECT_SOURCE_DIR})

enable_language(C)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

include(${CMAKE_CURRENT_LIST_DIR}/Licences.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/SourceLibraries.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/${CMAKE_SYSTEM_NAME}.cmake)
write_licences(${CMAKE_BINARY_DIR}/licenses.txt)

set(CMAKE_UNITY_BUILD ON)
if(MASTABA_WERROR)
  add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -Werror)
endif()
include(cmake/Targets.cmake)
include(cmake/Embed.cmake)
include(cmake/Game.cmake)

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
  # Other games may have the same file-local name in two sources.
  string(COMPARE EQUAL ${game} ${PROJECT_SOURCE_DIR}/games/tomb CMAKE_UNITY_BUILD)
  string(MD5 folder ${game})
  add_subdirectory(${game} games/${folder} EXCLUDE_FROM_ALL)
endforeach()
if(TARGET tomb_rules AND TARGET duneball_rules)
  add_subdirectory(tests/e2e/determinism)
endif()

get_property(games GLOBAL PROPERTY mastaba_games)
if(NOT games)
  message(FATAL_ERROR "${MASTABA_GAMES} does not call mastaba_add_game")
endif()
foreach(game IN LISTS games)
  _mastaba_read_game(${game})
  finish_game()  # from the system's file
endforeach()

# For the scripts: the first game's program, version and documents, one on each line.
list(GET games 0 game)
_mastaba_read_game(${game})
string(JOIN "\n" lines ${program} ${version} ${documents})
file(WRITE ${CMAKE_BINARY_DIR}/game.txt "${lines}\n")
