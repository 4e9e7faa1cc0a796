mastaba_library(test_match
  PUBLIC mastaba_sim
  PRIVATE mastaba_formats mastaba_host mastaba_level mastaba_session fmt::fmt)
