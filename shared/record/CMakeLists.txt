mastaba_library(record FOLDERS format migration
  PUBLIC mastaba_codec mastaba_schemas
  PRIVATE mastaba_level mastaba_platform PkgConfig::mastaba_libxxhash PkgConfig::mastaba_libzstd fmt::fmt)
