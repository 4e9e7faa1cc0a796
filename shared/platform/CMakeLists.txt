mastaba_library(platform PRIVATE mastaba_sim fmt::fmt mastaba_asio Threads::Threads)
