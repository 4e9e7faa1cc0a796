mastaba_library(overlay PUBLIC mastaba_net PRIVATE PkgConfig::mastaba_imgui fmt::fmt)
