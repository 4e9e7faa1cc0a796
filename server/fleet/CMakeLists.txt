mastaba_library(fleet FOLDERS postgres
  PUBLIC mastaba_settings
  PRIVATE mastaba_text mastaba_unicode PkgConfig::mastaba_libpq PkgConfig::mastaba_libsodium fmt::fmt)
