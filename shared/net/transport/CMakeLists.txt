mastaba_library(transport FOLDERS memory PRIVATE mastaba_platform mastaba_sim mastaba_text fmt::fmt)
