file(GLOB_RECURSE rules CONFIGURE_DEPENDS rules/*.cpp)
file(GLOB_RECURSE bots CONFIGURE_DEPENDS bots/*.cpp)
file(GLOB maps CONFIGURE_DEPENDS maps/*.tmx maps/*.tsx)

if(TARGET Mastaba::client)
  # A library, so that tests can draw too.
  file(GLOB_RECURSE drawing CONFIGURE_DEPENDS client/*.cpp)
  file(GLOB art CONFIGURE_DEPENDS client/art/*.txt)
  add_library(tomb_client OBJECT ${drawing})
  target_link_libraries(tomb_client PUBLIC tomb_rules Mastaba::client PRIVATE fmt::fmt)
  mastaba_embed(tomb_client tomb::client::art_files ${art})
  mastaba_embed(tomb_client tomb::client::editor_images maps/tomb.png)
  mastaba_embed(tomb_client tomb::client::sound_files client/effects/sounds.txt)
  set(client CLIENT $<TARGET_OBJECTS:tomb_client>)
endif()

mastaba_add_game(tomb PROGRAM_NAME mastaba RULES ${rules} ${bots} MAPS ${maps} ${client})
target_include_directories(tomb_rules PUBLIC ..)
target_link_libraries(tomb_rules PRIVATE fmt::fmt)

# The rules and the bots compile side by side, and each may use any file-local name.
set_target_properties(tomb_rules PROPERTIES UNITY_BUILD_MODE GROUP)
set_source_files_properties(${rules} PROPERTIES UNITY_GROUP rules)
set_source_files_properties(${bots} PROPERTIES UNITY_GROUP bots)

add_subdirectory(tools)
