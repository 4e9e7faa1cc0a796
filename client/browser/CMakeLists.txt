mastaba_library(browser PUBLIC mastaba_lobby PRIVATE mastaba_formats mastaba_host mastaba_text mastaba_unicode fmt::fmt)
