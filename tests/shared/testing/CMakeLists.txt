mastaba_test(testing LINK mastaba_testing mastaba_host mastaba_session mastaba_level tomb_rules GTest::gmock)
