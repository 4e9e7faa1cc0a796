mastaba_library(desktop
  PUBLIC mastaba_lobby Threads::Threads
  PRIVATE mastaba_cli mastaba_enet mastaba_fonts)
