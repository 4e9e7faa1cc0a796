mastaba_library(test_harness
  PUBLIC mastaba_schemas mastaba_host mastaba_session mastaba_test_support tomb_rules GTest::gmock
  PRIVATE fmt::fmt)
target_compile_options(mastaba_test_harness PRIVATE -O0)
