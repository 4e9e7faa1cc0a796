find_package(benchmark REQUIRED)

add_executable(engine-bench EXCLUDE_FROM_ALL engine_bench.cpp)
target_link_libraries(engine-bench PRIVATE mastaba_server mastaba_tomb_bots benchmark::benchmark_main)

if(MASTABA_CLIENT)
  add_executable(frame-bench EXCLUDE_FROM_ALL frame_bench.cpp)
  target_link_libraries(frame-bench PRIVATE mastaba_tomb_client mastaba_tomb_bots mastaba_server fmt::fmt)
endif()
