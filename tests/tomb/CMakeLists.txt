mastaba_test(tomb LINK mastaba_tomb)
set_target_properties(tomb_test PROPERTIES UNITY_BUILD_BATCH_SIZE 4)
