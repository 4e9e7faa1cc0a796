mastaba_library(secure
  PUBLIC mastaba_sim mastaba_transport
  PRIVATE mastaba_platform mastaba_text PkgConfig::mastaba_libsodium fmt::fmt mastaba_schemas)
