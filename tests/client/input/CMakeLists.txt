mastaba_test(input LINK tomb_client mastaba_client mastaba_test_harness mastaba_platform SDL2_mixer::SDL2_mixer)
target_compile_definitions(input_test PRIVATE MASTABA_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
mastaba_embed(input_test mastaba::ogg_fixtures fixtures/chirp.ogg fixtures/drone.ogg)
