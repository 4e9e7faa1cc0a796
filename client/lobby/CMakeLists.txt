mastaba_library(lobby PUBLIC mastaba_client PRIVATE mastaba_host mastaba_unicode fmt::fmt)
