mastaba_library(replication FOLDERS snapshot PUBLIC mastaba_level mastaba_room mastaba_snapshot PRIVATE fmt::fmt)
