add_executable(loopback-flood loopback_flood.cpp)
target_link_libraries(loopback-flood PRIVATE mastaba_enet mastaba_platform mastaba_threads mastaba_cli fmt::fmt)

mastaba_script_tests()
