mastaba_test(secure LINK mastaba_secure mastaba_platform mastaba_schemas nlohmann_json::nlohmann_json)
target_compile_definitions(secure_test PRIVATE NOISE_VECTOR="${PROJECT_SOURCE_DIR}/../shared/noise-nx-vector.json")
