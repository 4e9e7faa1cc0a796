mastaba_library(testing PRIVATE mastaba_server mastaba_record mastaba_level mastaba_text fmt::fmt)
