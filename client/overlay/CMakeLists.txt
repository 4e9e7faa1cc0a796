mastaba_library(overlay PUBLIC mastaba_net PRIVATE mastaba_text PkgConfig::mastaba_imgui fmt::fmt)
