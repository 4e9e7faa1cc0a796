mastaba_library(daemon PUBLIC mastaba_cli mastaba_settings PRIVATE mastaba_fleet fmt::fmt)
