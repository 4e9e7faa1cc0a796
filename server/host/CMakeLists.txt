mastaba_library(host FOLDERS group PUBLIC mastaba_database mastaba_enet mastaba_replication PRIVATE mastaba_unicode fmt::fmt)
