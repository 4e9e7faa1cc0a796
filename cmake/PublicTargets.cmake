# The three targets that games link. They pass on include/ and C++20, and hide all else of the libraries behind them.

function(mastaba_public_target name)
  cmake_parse_arguments(arg "" "" "PUBLIC;HIDDEN" ${ARGN})
  list(TRANSFORM arg_HIDDEN REPLACE ".+" "$<LINK_ONLY:\\0>")
  add_library(mastaba_public_${name} INTERFACE)
  add_library(Mastaba::${name} ALIAS mastaba_public_${name})
  set_target_properties(mastaba_public_${name} PROPERTIES EXPORT_NAME ${name})
  target_link_libraries(mastaba_public_${name} INTERFACE ${arg_PUBLIC} ${arg_HIDDEN})
endfunction()

mastaba_public_target(rules HIDDEN mastaba_sim)
target_include_directories(mastaba_public_rules INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(mastaba_public_rules INTERFACE cxx_std_20)

mastaba_public_target(programs PUBLIC Mastaba::rules
  HIDDEN mastaba_daemon mastaba_bots mastaba_tool mastaba_testing mastaba_test_match)

if(MASTABA_CLIENT)
  # A game names its keys and buttons by SDL's constants.
  if(EMSCRIPTEN)
    mastaba_public_target(client PUBLIC Mastaba::rules SDL2::SDL2 HIDDEN mastaba_browser)
  else()
    mastaba_public_target(client PUBLIC Mastaba::rules SDL2::SDL2 HIDDEN mastaba_desktop)
  endif()
endif()
