mastaba_test(admin LINK mastaba_backend mastaba_agones mastaba_platform mastaba_test_harness)
target_compile_definitions(admin_test PRIVATE REPOSITORY="${PROJECT_SOURCE_DIR}")
