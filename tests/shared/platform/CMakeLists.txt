mastaba_test(platform LINK mastaba_platform mastaba_threads GTest::gmock)
