# An ordinary build never compiles these, but it lists them for the linter.
mastaba_sources(sources)
add_library(mastaba_fuzzers OBJECT EXCLUDE_FROM_ALL ${sources})
target_link_libraries(mastaba_fuzzers
  PUBLIC mastaba_server mastaba_tomb mastaba_test_support fmt::fmt PkgConfig::mastaba_libsodium PkgConfig::mastaba_libzstd)
if(NOT MASTABA_FUZZ)
  return()
endif()

add_executable(mastaba-fuzz)
target_link_libraries(mastaba-fuzz PRIVATE mastaba_fuzzers)
target_link_options(mastaba-fuzz PRIVATE -fsanitize=fuzzer)

# Only the part of Tomb's tests that holds `Limits.*`.
add_executable(limits_test ../tomb/play.cpp ../tomb/properties_test.cpp)
target_compile_options(limits_test PRIVATE -O0 -fno-sanitize=address,fuzzer-no-link)
target_link_libraries(limits_test PRIVATE mastaba_tomb mastaba_test_support)
