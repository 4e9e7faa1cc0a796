mastaba_library(snapshot PUBLIC mastaba_codec PRIVATE PkgConfig::mastaba_libxxhash fmt::fmt)
