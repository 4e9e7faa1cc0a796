mastaba_library(transport FOLDERS memory PRIVATE mastaba_sim fmt::fmt)
