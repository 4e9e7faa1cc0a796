find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

file(GLOB suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
if(MASTABA_SANITIZER STREQUAL "thread")
  # The suites that start threads, or programs that have them, and what those link.
  list(FILTER suites INCLUDE REGEX "^(admin|client|deploy|e2e|input|lobby|platform|storage|harness|support)/")
endif()
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
