mastaba_library(unicode PRIVATE mastaba_sim PkgConfig::mastaba_icu-i18n PkgConfig::mastaba_icu-uc fmt::fmt)
