mastaba_library(daemon PUBLIC mastaba_cli mastaba_settings PRIVATE mastaba_backend mastaba_agones mastaba_web fmt::fmt)
