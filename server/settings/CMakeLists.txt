mastaba_library(settings FOLDERS fleet PUBLIC mastaba_formats mastaba_host PRIVATE mastaba_level mastaba_unicode fmt::fmt)
