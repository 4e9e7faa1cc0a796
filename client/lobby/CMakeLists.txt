mastaba_library(lobby PUBLIC mastaba_client PRIVATE mastaba_settings mastaba_unicode fmt::fmt)
