mastaba_library(settings
  PUBLIC mastaba_server mastaba_text
  PRIVATE mastaba_platform fmt::fmt tomlplusplus::tomlplusplus)
