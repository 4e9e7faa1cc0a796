mastaba_library(threads NATIVE "[^/]*" LINUX line_writer PRIVATE mastaba_platform Threads::Threads mastaba_asio)
# The watchdog allows a sanitized program ten times as long.
target_compile_definitions(mastaba_threads PRIVATE MASTABA_SLOWDOWN=$<IF:$<BOOL:${MASTABA_SANITIZER}>,10,1>)
