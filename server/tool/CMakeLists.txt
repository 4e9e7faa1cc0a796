mastaba_library(tool PUBLIC mastaba_cli mastaba_formats PRIVATE mastaba_admin mastaba_level mastaba_unicode fmt::fmt)
