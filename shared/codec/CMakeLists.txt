mastaba_library(codec PUBLIC mastaba_sim PRIVATE PkgConfig::mastaba_libzstd mastaba_schemas)
