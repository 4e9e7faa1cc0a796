mastaba_library(access
  PUBLIC mastaba_platform mastaba_protocol
  PRIVATE mastaba_database mastaba_unicode fmt::fmt)
