mastaba_library(bots
  PUBLIC mastaba_formats mastaba_session
  PRIVATE mastaba_cli mastaba_enet mastaba_platform mastaba_threads fmt::fmt)
