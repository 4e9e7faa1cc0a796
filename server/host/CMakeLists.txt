mastaba_library(host PUBLIC mastaba_database mastaba_enet mastaba_replication PRIVATE mastaba_unicode fmt::fmt)
