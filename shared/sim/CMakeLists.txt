mastaba_library(sim FOLDERS collision lobby map profiles teams tools PRIVATE PkgConfig::mastaba_libxxhash fmt::fmt)
