add_library(stall_ticks MODULE stall_ticks.cpp)

file(GLOB scripts CONFIGURE_DEPENDS *_test.mjs)
if(MASTABA_SANITIZER)
  # The others are about the files in docker/.
  list(FILTER scripts INCLUDE REGEX "/agones_test")
endif()
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM suite)
  add_test(NAME deploy.${suite} COMMAND node ${script})
  set_tests_properties(deploy.${suite} PROPERTIES
    TIMEOUT 300
    ENVIRONMENT "PROGRAMS=${CMAKE_RUNTIME_OUTPUT_DIRECTORY};STALL_TICKS=$<TARGET_FILE:stall_ticks>"
    ENVIRONMENT_MODIFICATION "PATH=path_list_append:${PROJECT_BINARY_DIR}/unpacked/usr/bin")
endforeach()
