mastaba_library(http LINUX http_server
  PUBLIC mastaba_formats mastaba_platform mastaba_threads mastaba_transport
  PRIVATE mastaba_text fmt::fmt mastaba_boost)
# Boost is slow to compile, so a change to one source must not compile the others again.
set_target_properties(mastaba_http PROPERTIES UNITY_BUILD OFF)
