mastaba_test(net LINK mastaba_test_harness)
