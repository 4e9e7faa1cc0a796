mastaba_library(backend
  PUBLIC mastaba_settings
  PRIVATE mastaba_asio mastaba_unicode PkgConfig::mastaba_libcurl PkgConfig::mastaba_libsodium fmt::fmt)
