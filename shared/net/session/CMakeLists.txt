mastaba_library(session PUBLIC mastaba_level mastaba_protocol mastaba_snapshot PRIVATE mastaba_platform fmt::fmt)
