mastaba_library(tool PUBLIC mastaba_sim PRIVATE mastaba_admin mastaba_cli mastaba_level mastaba_platform fmt::fmt)

mastaba_tomb_program(mastaba mastaba_tool mastaba_tomb mastaba_tomb_bots)
