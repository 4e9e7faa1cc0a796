mastaba_library(record
  PUBLIC mastaba_net
  PRIVATE mastaba_schemas mastaba_platform fmt::fmt PkgConfig::mastaba_libxxhash PkgConfig::mastaba_libzstd)
