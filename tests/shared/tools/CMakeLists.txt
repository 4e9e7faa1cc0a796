mastaba_test(tools)
