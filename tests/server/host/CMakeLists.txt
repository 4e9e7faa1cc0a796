mastaba_test(host LINK mastaba_test_harness)
