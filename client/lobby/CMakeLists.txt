mastaba_library(lobby PUBLIC mastaba_protocol Threads::Threads PRIVATE mastaba_host mastaba_unicode fmt::fmt)
