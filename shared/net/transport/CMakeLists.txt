mastaba_library(transport FOLDERS memory PRIVATE mastaba_sim mastaba_text fmt::fmt)
