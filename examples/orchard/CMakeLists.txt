cmake_minimum_required(VERSION 3.25)
project(Orchard LANGUAGES CXX)

set(MASTABA_GIT "" CACHE STRING "Build the engine from this git URL, in place of the installed one")
set(MASTABA_GIT_TAG main CACHE STRING "Its branch, tag or commit")
if(MASTABA_GIT)
  include(FetchContent)
  FetchContent_Declare(Mastaba GIT_REPOSITORY ${MASTABA_GIT} GIT_TAG ${MASTABA_GIT_TAG})
  FetchContent_MakeAvailable(Mastaba)
else()
  find_package(Mastaba 0.1 REQUIRED COMPONENTS client)
endif()

mastaba_add_game(orchard RULES rules.cpp bot.cpp MAPS hedges.tmx CLIENT window.cpp)

enable_testing()
add_executable(orchard_test test.cpp)
target_link_libraries(orchard_test PRIVATE orchard_rules Mastaba::programs)
add_test(NAME rules COMMAND orchard_test)
