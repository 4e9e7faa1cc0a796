mastaba_library(storage
  PUBLIC mastaba_platform mastaba_record mastaba_secure mastaba_threads Threads::Threads
  PRIVATE mastaba_unicode PkgConfig::mastaba_icu-uc fmt::fmt)
