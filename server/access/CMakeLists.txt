mastaba_library(access
  PUBLIC mastaba_platform mastaba_protocol
  PRIVATE mastaba_database mastaba_enet mastaba_unicode fmt::fmt)
