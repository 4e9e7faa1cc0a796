# Built here as well, for the compiler's warnings, the linter and the sanitizers.
set(orchard ${PROJECT_SOURCE_DIR}/examples/orchard)
add_library(orchard_window OBJECT ${orchard}/window.cpp)
target_link_libraries(orchard_window PRIVATE Mastaba::client)
add_executable(orchard_test ${orchard}/rules.cpp ${orchard}/bot.cpp ${orchard}/test.cpp)
set_target_properties(orchard_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
mastaba_embed(orchard_test orchard::map_files ${orchard}/hedges.tmx)
target_link_libraries(orchard_test PRIVATE Mastaba::programs)
add_test(NAME orchard_test.rules COMMAND orchard_test)

if(NOT MASTABA_SANITIZER)
  mastaba_script_tests()
endif()
