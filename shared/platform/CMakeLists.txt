mastaba_library(platform PRIVATE mastaba_sim PkgConfig::mastaba_libsodium fmt::fmt)
