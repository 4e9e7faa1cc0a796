mastaba_test(session LINK mastaba_test_harness)
