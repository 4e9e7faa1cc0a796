mastaba_test(host FOLDERS ../replication LINK mastaba_test_harness)
