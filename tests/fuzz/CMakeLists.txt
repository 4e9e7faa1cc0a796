# An ordinary build never compiles these, but it lists them for the linter.
mastaba_sources(sources)
add_library(mastaba_fuzzers OBJECT EXCLUDE_FROM_ALL ${sources})
target_link_libraries(mastaba_fuzzers
  PUBLIC mastaba_host mastaba_session mastaba_web tomb_rules mastaba_test_support fmt::fmt
         PkgConfig::mastaba_libcrypto PkgConfig::mastaba_libsodium PkgConfig::mastaba_libzstd)
if(NOT MASTABA_SANITIZER)
  return()
endif()

# The fuzzers' own snapshot reader ignores checksums. It takes the place of the library's, which must
# therefore be an object by itself.
set(reader ${PROJECT_SOURCE_DIR}/shared/net/snapshot/reader.cpp)
set_source_files_properties(${reader} TARGET_DIRECTORY mastaba_snapshot PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_executable(mastaba-fuzz ${reader})
target_compile_definitions(mastaba-fuzz PRIVATE FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION)
target_link_libraries(mastaba-fuzz PRIVATE mastaba_fuzzers)
target_link_options(mastaba-fuzz PRIVATE -fsanitize=fuzzer)
