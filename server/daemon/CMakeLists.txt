mastaba_library(daemon
  PUBLIC mastaba_sim
  PRIVATE mastaba_admin mastaba_cli mastaba_platform fmt::fmt)
