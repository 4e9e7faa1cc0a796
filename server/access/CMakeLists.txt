mastaba_library(access
  PUBLIC mastaba_platform mastaba_protocol
  PRIVATE mastaba_enet mastaba_threads mastaba_unicode fmt::fmt)
