cmake_minimum_required(VERSION 3.25)
project(Mastaba VERSION 0.1.0 LANGUAGES CXX)

if(MASTABA_GAMES)
  # A game that is being shipped lies inside this build, and may add the engine once more.
  if(NOT TARGET mastaba_sim)
    include(cmake/shipping/Build.cmake)
  endif()
  return()
endif()

include(cmake/Dependencies.cmake)
# Inside a game's build the client is optional, as it is for find_package.
if(NOT PROJECT_IS_TOP_LEVEL AND NOT DEFINED MASTABA_CLIENT)
  mastaba_find_dependencies(client missing)
  string(COMPARE EQUAL "${missing}" "" MASTABA_CLIENT)
endif()

option(MASTABA_CLIENT "Build the SDL client" ON)
option(MASTABA_TOMB "Build Tomb's programs and tools" ${PROJECT_IS_TOP_LEVEL})
option(MASTABA_TESTS "Build the tests, and Tomb with them" ${PROJECT_IS_TOP_LEVEL})
option(MASTABA_WERROR "Treat compiler warnings as errors" OFF)
set(MASTABA_SANITIZER "" CACHE STRING "With clang: address, thread or fuzz")
if(MASTABA_TESTS)
  set(MASTABA_TOMB ON)
endif()

include(cmake/Toolchain.cmake)
if(MASTABA_SANITIZER)
  include(cmake/Sanitizers.cmake)
endif()
include(cmake/Targets.cmake)
include(cmake/Embed.cmake)
include(cmake/Game.cmake)
set_property(GLOBAL PROPERTY mastaba_source ${PROJECT_SOURCE_DIR})

mastaba_require_dependencies(engine)
mastaba_require_dependencies(headers)
if(MASTABA_CLIENT)
  mastaba_require_dependencies(client)
endif()

# A folder's include roots, unlike a target's, do not reach the games that link it.
include_directories(include shared ${PROJECT_SOURCE_DIR})

add_subdirectory(schemas)
add_subdirectory(shared)
add_subdirectory(server)
add_subdirectory(bots)
if(MASTABA_CLIENT)
  add_subdirectory(client)
endif()
include(cmake/PublicTargets.cmake)

# The games below are the engine's own, and packaging/ says which of them is installed.
set(mastaba_is_outer_build TRUE)

if(MASTABA_TOMB)
  add_subdirectory(games/tomb)
endif()

if(MASTABA_TESTS)
  enable_testing()
endif()

if((MASTABA_TESTS OR (MASTABA_CLIENT AND PROJECT_IS_TOP_LEVEL)) AND NOT MASTABA_SANITIZER STREQUAL "thread")
  add_subdirectory(examples/duneball)
endif()

if(PROJECT_IS_TOP_LEVEL AND NOT MASTABA_SANITIZER)
  add_subdirectory(packaging)
endif()

if(MASTABA_TESTS)
  # Most tests are not optimised, and glibc may warn of its checks in such code.
  add_compile_options(-U_FORTIFY_SOURCE)
  add_subdirectory(tests)
endif()
