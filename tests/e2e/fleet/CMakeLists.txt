foreach(suite IN ITEMS sharing moving soak)
  add_test(NAME Fleet.${suite} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/run.sh ${CMAKE_CURRENT_SOURCE_DIR}/${suite}_test.mjs)
  set_tests_properties(Fleet.${suite} PROPERTIES
    TIMEOUT 300 SKIP_RETURN_CODE 77 ENVIRONMENT "PROGRAMS=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
endforeach()
