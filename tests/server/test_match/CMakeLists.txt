mastaba_test(test_match LINK mastaba_test_match tomb_rules GTest::gmock)
