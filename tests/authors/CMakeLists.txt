mastaba_test(authors LINK mastaba_testing mastaba_server mastaba_level mastaba_tomb_bots GTest::gmock)
