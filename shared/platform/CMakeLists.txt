mastaba_library(platform PRIVATE mastaba_sim fmt::fmt)
