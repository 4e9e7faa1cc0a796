# The .cpp files of the current folder, and of the subfolders named in the arguments.
function(mastaba_sources result)
  set(patterns *.cpp)
  foreach(folder IN LISTS ARGN)
    list(APPEND patterns ${folder}/*.cpp)
  endforeach()
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# mastaba_library(NAME [FOLDERS ...] [PUBLIC ...] [PRIVATE ...]) makes mastaba_NAME of the current folder.
function(mastaba_library name)
  cmake_parse_arguments(arg "" "" "FOLDERS;PUBLIC;PRIVATE" ${ARGN})
  mastaba_sources(sources ${arg_FOLDERS})
  add_library(mastaba_${name} STATIC ${sources})
  # A game that links the installed libraries needs none of those that are only headers.
  set(only_headers "^(mastaba_schemas|CLI11::CLI11|nlohmann_json::nlohmann_json|mastaba_(asio|boost|utfcpp))$")
  list(TRANSFORM arg_PUBLIC REPLACE "${only_headers}" "$<BUILD_INTERFACE:\\0>")
  list(TRANSFORM arg_PRIVATE REPLACE "${only_headers}" "$<BUILD_INTERFACE:\\0>")
  target_link_libraries(mastaba_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  set_target_properties(mastaba_${name} PROPERTIES EXPORT_NAME detail_${name})
  if(NOT PROJECT_IS_TOP_LEVEL)
    set_target_properties(mastaba_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endfunction()

# mastaba_test(NAME [FOLDERS ...] [LINK ...]) makes the program NAME_test of the current folder.
function(mastaba_test name)
  cmake_parse_arguments(arg "" "" "FOLDERS;LINK" ${ARGN})
  mastaba_sources(sources ${arg_FOLDERS})
  add_executable(${name}_test ${sources})
  set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  # Optimising test bodies costs far more time than it saves.
  target_compile_options(${name}_test PRIVATE -O0)
  target_link_libraries(${name}_test PRIVATE mastaba_test_support ${arg_LINK})
  gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 300)
endfunction()

# Makes a test of each function test_NAME in the current folder's *_test.sh. tests/e2e/common.sh says how they are run.
# One that ends with status 77 is reported as skipped.
function(mastaba_script_tests)
  file(GLOB scripts CONFIGURE_DEPENDS *_test.sh)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scripts})
  foreach(script IN LISTS scripts)
    cmake_path(GET script STEM suite)
    file(STRINGS ${script} headings REGEX "^test_[a-z0-9_]+\\(\\)")
    list(TRANSFORM headings REPLACE "^test_([a-z0-9_]+).*" "\\1" OUTPUT_VARIABLE names)
    foreach(name IN LISTS names)
      add_test(NAME ${suite}.${name} COMMAND bash ${script} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} test_${name})
      set_tests_properties(${suite}.${name} PROPERTIES TIMEOUT 300 SKIP_RETURN_CODE 77)
    endforeach()
  endforeach()
endfunction()
