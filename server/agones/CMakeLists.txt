mastaba_library(agones PUBLIC mastaba_admin PRIVATE fmt::fmt)
