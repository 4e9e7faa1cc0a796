mastaba_library(database FOLDERS matches sqlite
  PUBLIC mastaba_formats mastaba_level mastaba_protocol mastaba_storage
  PRIVATE mastaba_text PkgConfig::mastaba_sqlite3 fmt::fmt)
