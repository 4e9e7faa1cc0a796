mastaba_library(net FOLDERS protocol snapshot client
  PUBLIC mastaba_sim mastaba_level mastaba_secure
  PRIVATE mastaba_schemas mastaba_platform fmt::fmt PkgConfig::mastaba_libxxhash PkgConfig::mastaba_libzstd)
