# The flags of the builds that scripts/sanitize and scripts/fuzz make, with clang.
set(CMAKE_CXX_FLAGS_RELEASE "-O1 -gline-tables-only -fno-omit-frame-pointer")
add_compile_definitions(_GLIBCXX_ASSERTIONS)
# One batch for each target parses the headers least often.
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
# Optimising these would take longer than the tests spend in them.
set(seldom_run admin agones backend bots cli daemon database fleet formats http lobby overlay settings testing tool)
list(TRANSFORM seldom_run PREPEND mastaba_)
add_compile_options("$<$<IN_LIST:$<TARGET_PROPERTY:NAME>,${seldom_run}>:-O0>")

if(MASTABA_SANITIZER STREQUAL "thread")
  add_compile_options(-fsanitize=thread)
  add_link_options(-fsanitize=thread)
elseif(MASTABA_SANITIZER MATCHES "^(address|fuzz)$")
  # The checks that are left out take a quarter of the compiling, and mostly end in a fault that is reported anyway.
  add_compile_options(-fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all
                      -fno-sanitize=vptr,function,null,object-size,pointer-overflow)
  add_link_options(-fsanitize=address,undefined)
  add_compile_definitions(MASTABA_ADDRESS_SANITIZER)
  if(MASTABA_SANITIZER STREQUAL "address")
    # Brief fuzzing needs only the count of edges. This tracing guides a long run, but would slow every test.
    add_compile_options(-fno-sanitize-coverage=trace-cmp,indirect-calls,stack-depth)
  endif()
else()
  message(FATAL_ERROR "MASTABA_SANITIZER is address, thread or fuzz, not ${MASTABA_SANITIZER}")
endif()

add_library(sanitizer_options OBJECT tests/support/sanitizers/options.cpp)
target_compile_definitions(sanitizer_options PRIVATE REPORTS="${PROJECT_BINARY_DIR}/reports")
link_libraries($<BUILD_INTERFACE:$<TARGET_OBJECTS:sanitizer_options>>)

# Of the copies of an inline function the linker keeps the first, which must not be a test's unoptimised one.
set(is_program $<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>)
set(optimised sim snapshot session protocol codec host replication room access storage record level enet transport)
list(TRANSFORM optimised PREPEND mastaba_)
list(INSERT optimised 1 tomb_rules)
foreach(library IN LISTS optimised)
  link_libraries($<BUILD_INTERFACE:$<${is_program}:$<LINK_ONLY:${library}>>>)
  add_link_options($<${is_program}:$<TARGET_FILE:${library}>>)
endforeach()
