mastaba_library(unicode NATIVE tables
  PRIVATE mastaba_platform mastaba_text PkgConfig::mastaba_icu-i18n PkgConfig::mastaba_icu-uc fmt::fmt)
