mastaba_library(lobby NATIVE "local_host|match_watcher|udp_server_finder"
  PUBLIC mastaba_client PRIVATE mastaba_host mastaba_settings mastaba_unicode fmt::fmt)
