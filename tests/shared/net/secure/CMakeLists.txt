mastaba_test(secure LINK mastaba_secure mastaba_enet mastaba_platform mastaba_schemas GTest::gmock
                    nlohmann_json::nlohmann_json)
target_sources(secure_test PRIVATE ../transport/rig.cpp)
target_compile_definitions(secure_test PRIVATE NOISE_VECTOR="${PROJECT_SOURCE_DIR}/../shared/noise-nx-vector.json")
