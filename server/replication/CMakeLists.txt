mastaba_library(replication PUBLIC mastaba_level mastaba_room mastaba_snapshot PRIVATE fmt::fmt)
