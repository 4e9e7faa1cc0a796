mastaba_library(fleet PUBLIC mastaba_admin PRIVATE fmt::fmt)
