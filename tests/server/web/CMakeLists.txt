mastaba_test(web LINK GTest::gmock mastaba_protocol mastaba_web mastaba_boost nlohmann_json::nlohmann_json
  PkgConfig::mastaba_libssl PkgConfig::mastaba_libcrypto)
add_test(NAME Web.Port COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/port_test.mjs ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
set_tests_properties(Web.Port PROPERTIES TIMEOUT 300)
