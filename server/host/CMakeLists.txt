mastaba_library(host PUBLIC mastaba_enet mastaba_replication mastaba_storage PRIVATE mastaba_unicode fmt::fmt)
