mastaba_library(test_support PUBLIC mastaba_sim GTest::gtest_main rapidcheck)
target_compile_options(mastaba_test_support PRIVATE -O0)
