mastaba_library(platform PRIVATE mastaba_sim fmt::fmt mastaba_asio Threads::Threads)
# The watchdog allows a sanitized program ten times as long.
target_compile_definitions(mastaba_platform PRIVATE MASTABA_SLOWDOWN=$<IF:$<BOOL:${MASTABA_SANITIZER}>,10,1>)
