mastaba_test(record LINK mastaba_platform mastaba_test_harness mastaba_formats
                         nlohmann_json::nlohmann_json)
target_compile_definitions(record_test PRIVATE FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
