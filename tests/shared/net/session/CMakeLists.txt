mastaba_test(session FOLDERS action LINK mastaba_test_harness)
