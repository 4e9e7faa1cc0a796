mastaba_library(enet
  PUBLIC mastaba_platform mastaba_transport
  PRIVATE mastaba_text PkgConfig::mastaba_libenet PkgConfig::mastaba_libsodium fmt::fmt mastaba_asio)
