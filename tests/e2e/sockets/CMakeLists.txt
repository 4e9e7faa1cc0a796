mastaba_test(sockets LINK mastaba_test_harness)
