# A game's build that is only configured, to see what Mastaba gives it.
cmake_minimum_required(VERSION 3.25)
project(Game LANGUAGES CXX)

if(ENGINE)
  add_subdirectory(${ENGINE} engine)
else()
  find_package(Mastaba ${WANTED})
endif()

file(WRITE ${PROJECT_BINARY_DIR}/main.cpp "")
foreach(name rules programs client)
  if(TARGET Mastaba::${name})
    add_executable(with_${name} ${PROJECT_BINARY_DIR}/main.cpp)
    target_link_libraries(with_${name} PRIVATE Mastaba::${name})
  endif()
endforeach()
