mastaba_library(transport
  PRIVATE mastaba_sim mastaba_platform fmt::fmt Threads::Threads
          mastaba_asio PkgConfig::mastaba_libenet PkgConfig::mastaba_libsodium)
