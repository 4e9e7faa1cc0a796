mastaba_library(tomb_bots FOLDERS navigation PUBLIC mastaba_tomb PRIVATE fmt::fmt)
