mastaba_library(sim FOLDERS collision map teams PRIVATE PkgConfig::mastaba_libxxhash fmt::fmt)
