mastaba_library(test_harness
  PUBLIC mastaba_schemas mastaba_server mastaba_test_support mastaba_tomb GTest::gmock
  PRIVATE mastaba_tomb_bots fmt::fmt)
target_compile_options(mastaba_test_harness PRIVATE -O0)
