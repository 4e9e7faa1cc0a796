mastaba_library(platform NATIVE "block_pool|file_watch|files|process|sockets"
  PRIVATE mastaba_sim PkgConfig::mastaba_libsodium fmt::fmt)
