mastaba_library(sim FOLDERS collision map PRIVATE PkgConfig::mastaba_libxxhash fmt::fmt)
