find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# Each folder with a CMakeLists.txt is a suite, but for the game that the packaging tests configure.
file(GLOB_RECURSE suites CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  */CMakeLists.txt ${PROJECT_SOURCE_DIR}/games/tomb/tests/CMakeLists.txt)
list(TRANSFORM suites REPLACE "/CMakeLists.txt$" "")
list(FILTER suites EXCLUDE REGEX "/packaging/game$")
if(NOT MASTABA_CLIENT)
  list(FILTER suites EXCLUDE REGEX "/client|/example$")
endif()
if(NOT MASTABA_CLIENT OR NOT PROJECT_IS_TOP_LEVEL OR MASTABA_SANITIZER)
  list(FILTER suites EXCLUDE REGEX "/(link_graph|packaging)$")
endif()
if(MASTABA_SANITIZER STREQUAL "thread")
  # The suites that start threads, or programs that have them, and what those link.
  list(FILTER suites INCLUDE REGEX "^tests/(client|support)|/(admin|database|storage|platform|e2e|deploy|fleet|server/web)$")
  list(FILTER suites EXCLUDE REGEX "/(duneball|input)$")
endif()
foreach(suite IN LISTS suites)
  add_subdirectory(${PROJECT_SOURCE_DIR}/${suite} ${PROJECT_BINARY_DIR}/${suite})
endforeach()
