mastaba_library(enet
  PUBLIC mastaba_transport
  PRIVATE mastaba_platform mastaba_text PkgConfig::mastaba_libenet PkgConfig::mastaba_libsodium fmt::fmt mastaba_asio)
