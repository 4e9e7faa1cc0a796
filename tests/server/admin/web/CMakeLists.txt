function(dashboard_test name script)
  add_test(NAME ${name} COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
  set_tests_properties(${name} PROPERTIES TIMEOUT 300)
endfunction()

dashboard_test(Dashboard dashboard_test.js)
dashboard_test(Dashboard.Rooms rooms_test.js)
dashboard_test(Dashboard.Moderation moderation_test.js)
dashboard_test(Dashboard.Figures figures_test.js)
