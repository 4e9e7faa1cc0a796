add_executable(loopback-flood main.cpp)
target_link_libraries(loopback-flood PRIVATE mastaba_transport mastaba_platform mastaba_cli fmt::fmt)
