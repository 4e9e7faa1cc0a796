mastaba_library(testing PUBLIC mastaba_sim PRIVATE mastaba_formats mastaba_level mastaba_record fmt::fmt)
