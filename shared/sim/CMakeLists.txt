mastaba_library(sim FOLDERS collision map tools PRIVATE PkgConfig::mastaba_libxxhash fmt::fmt)
