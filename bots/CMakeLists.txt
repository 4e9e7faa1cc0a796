mastaba_library(bots PUBLIC mastaba_net PRIVATE mastaba_cli mastaba_platform mastaba_text fmt::fmt)

mastaba_tomb_program(mastaba-bots mastaba_bots mastaba_tomb mastaba_tomb_bots)
