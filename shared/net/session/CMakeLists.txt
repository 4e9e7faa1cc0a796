mastaba_library(session FOLDERS prediction room PUBLIC mastaba_level mastaba_platform mastaba_protocol mastaba_snapshot PRIVATE fmt::fmt)
