mastaba_library(sim FOLDERS collision map profiles teams tools PRIVATE PkgConfig::mastaba_libxxhash fmt::fmt)
