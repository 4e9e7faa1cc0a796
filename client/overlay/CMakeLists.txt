mastaba_library(overlay PUBLIC mastaba_session PkgConfig::mastaba_imgui PRIVATE fmt::fmt)
