if(NOT MASTABA_CLIENT)
  return()
endif()

add_executable(frame-bench EXCLUDE_FROM_ALL frame_bench.cpp)
target_link_libraries(frame-bench PRIVATE mastaba_tomb_client mastaba_tomb_bots mastaba_server fmt::fmt)
