mastaba_test(sim)
