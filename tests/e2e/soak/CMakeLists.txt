mastaba_test(soak LINK mastaba_test_harness duneball_rules fmt::fmt)
# Unlike other tests, this one spends its time in its own loops.
target_compile_options(soak_test PRIVATE -O1)
