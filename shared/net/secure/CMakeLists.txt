mastaba_library(secure
  PUBLIC mastaba_transport mastaba_sim
  PRIVATE mastaba_platform mastaba_schemas fmt::fmt PkgConfig::mastaba_libsodium)
