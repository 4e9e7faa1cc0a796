mastaba_library(host FOLDERS group NATIVE "data_folder|host"
  PUBLIC mastaba_database mastaba_enet mastaba_replication PRIVATE mastaba_unicode fmt::fmt)
