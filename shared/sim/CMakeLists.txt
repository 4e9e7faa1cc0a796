mastaba_library(sim FOLDERS collision map teams tools PRIVATE PkgConfig::mastaba_libxxhash fmt::fmt)
