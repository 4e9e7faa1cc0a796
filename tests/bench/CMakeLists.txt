find_package(benchmark REQUIRED)

add_executable(engine-bench EXCLUDE_FROM_ALL engine_bench.cpp)
target_link_libraries(engine-bench PRIVATE mastaba_host mastaba_session tomb_rules benchmark::benchmark_main)

add_executable(prediction-bench EXCLUDE_FROM_ALL prediction_bench.cpp)
target_link_libraries(prediction-bench PRIVATE mastaba_test_duneball fmt::fmt)

add_executable(allocation-bench EXCLUDE_FROM_ALL allocation_bench.cpp)
target_link_libraries(allocation-bench PRIVATE mastaba_test_harness mastaba_bots mastaba_enet fmt::fmt)

add_executable(database-bench EXCLUDE_FROM_ALL database_bench.cpp)
target_link_libraries(database-bench PRIVATE mastaba_admin tomb_rules fmt::fmt)

add_executable(tick-probe EXCLUDE_FROM_ALL tick_probe.cpp)
target_link_libraries(tick-probe PRIVATE mastaba_session mastaba_enet tomb_rules fmt::fmt)

if(MASTABA_CLIENT)
  add_executable(frame-bench EXCLUDE_FROM_ALL frame_bench.cpp)
  target_link_libraries(frame-bench PRIVATE tomb_client mastaba_client mastaba_host mastaba_session fmt::fmt)
endif()
