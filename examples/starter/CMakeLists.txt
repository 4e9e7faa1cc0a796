cmake_minimum_required(VERSION 3.25)
project(starter VERSION 0.1.0 DESCRIPTION "Gather coins before the others do" LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Kind of build" FORCE)
endif()

find_package(Mastaba 0.1 REQUIRED COMPONENTS client)

mastaba_add_game(starter_game PROGRAM_NAME starter TITLE "Starter" ICON icon.svg
  RULES rules.cpp bot.cpp
  MAPS field.tmx
  CLIENT window.cpp)

add_custom_target(play COMMAND starter-client USES_TERMINAL)

enable_testing()
add_executable(starter-test test.cpp)
target_link_libraries(starter-test PRIVATE starter_game_rules Mastaba::programs)
add_test(NAME rules COMMAND starter-test)
