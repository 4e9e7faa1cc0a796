mastaba_library(sim PRIVATE fmt::fmt PkgConfig::mastaba_libxxhash)
