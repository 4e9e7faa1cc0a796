mastaba_test(client LINK GTest::gmock tomb_client mastaba_desktop mastaba_test_harness
  SDL2_image::SDL2_image SDL2_mixer::SDL2_mixer ZLIB::ZLIB)
add_dependencies(client_test mastaba-client mastaba-server)
target_compile_definitions(client_test PRIVATE
  MASTABA_CLIENT_PROGRAM="$<TARGET_FILE:mastaba-client>" MASTABA_SERVER_PROGRAM="$<TARGET_FILE:mastaba-server>"
  MASTABA_RECORDING="${PROJECT_SOURCE_DIR}/tests/shared/record/fixtures/format-1/recording.mrec"
  MASTABA_TOMB_MAPS="${PROJECT_SOURCE_DIR}/games/tomb/maps"
  MASTABA_OGG="${CMAKE_CURRENT_SOURCE_DIR}/input/fixtures/chirp.ogg"
  MASTABA_CELL_MAP="${CMAKE_CURRENT_SOURCE_DIR}/cell.tmx")
