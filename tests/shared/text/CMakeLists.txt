mastaba_test(text LINK mastaba_formats tomb_rules mastaba_level)
