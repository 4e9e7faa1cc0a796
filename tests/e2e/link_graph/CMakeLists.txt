mastaba_script_tests()
