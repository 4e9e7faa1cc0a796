cmake_minimum_required(VERSION 3.25)
project(Tomb DESCRIPTION "Raid a tomb together, or fight in an arena" LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL)
  find_package(Mastaba 0.1 REQUIRED OPTIONAL_COMPONENTS client)
  option(CMAKE_UNITY_BUILD "Compile sources in batches, which is several times faster" ON)
endif()
find_package(fmt REQUIRED)
set(PROJECT_VERSION ${Mastaba_VERSION})

# Inside the engine's build, this hides the engine's own headers, so Tomb has only what any game has.
set_directory_properties(PROPERTIES INCLUDE_DIRECTORIES "")

file(GLOB_RECURSE rules CONFIGURE_DEPENDS rules/*.cpp)
file(GLOB_RECURSE bots CONFIGURE_DEPENDS bots/*.cpp)
file(GLOB maps CONFIGURE_DEPENDS maps/*.tmx maps/*.tsx)

if(TARGET Mastaba::client)
  # The presenter is a library of its own, so that tests can link it too.
  file(GLOB_RECURSE drawing CONFIGURE_DEPENDS client/*.cpp)
  file(GLOB art CONFIGURE_DEPENDS client/art/*.txt)
  add_library(tomb_client OBJECT ${drawing})
  target_link_libraries(tomb_client PUBLIC tomb_rules Mastaba::client PRIVATE fmt::fmt)
  mastaba_embed(tomb_client tomb::client::art_files ${art})
  mastaba_embed(tomb_client tomb::client::editor_images maps/tomb.png)
  mastaba_embed(tomb_client tomb::client::sound_files client/effects/sounds.txt client/effects/music.txt)
  set(client CLIENT $<TARGET_OBJECTS:tomb_client>)
endif()

mastaba_add_game(tomb PROGRAM_NAME mastaba TITLE Tomb RULES ${rules} ${bots} MAPS ${maps} ${client})
target_include_directories(tomb_rules PUBLIC ..)  # for includes such as "tomb/rules/tomb.hpp"
target_link_libraries(tomb_rules PRIVATE fmt::fmt)

# In a unity build, the rules and the bots are two batches, which compile side by side.
set_target_properties(tomb_rules PROPERTIES UNITY_BUILD_MODE GROUP)
set_source_files_properties(${rules} PROPERTIES UNITY_GROUP rules)
set_source_files_properties(${bots} PROPERTIES UNITY_GROUP bots)

if(NOT MASTABA_GAMES)
  add_subdirectory(tools)
endif()
