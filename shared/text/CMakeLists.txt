mastaba_library(text PUBLIC mastaba_sim PRIVATE mastaba_utfcpp)
