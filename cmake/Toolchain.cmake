# Plain variables and options reach only this folder and those below it, so never a game that includes the engine.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

# Parsing headers is most of the compiler's and the linter's work, so sources compile in batches.
# File-local names must therefore be unique within a target.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()

# The sanitizers find the same faults, and glibc's checked functions would hide calls from them.
if(NOT MASTABA_SANITIZER)
  include(${CMAKE_CURRENT_LIST_DIR}/Hardening.cmake)
endif()

if(NOT PROJECT_IS_TOP_LEVEL)
  # With no build type nothing is optimised, and a server would miss its ticks.
  add_compile_options($<$<CONFIG:>:-O2>)
  return()
endif()

set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Kind of build" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
add_link_options(LINKER:--as-needed)

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

# Tables such as archetypes leave out the parts that they do not need.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                    -Wno-missing-field-initializers)
if(MASTABA_WERROR)
  add_compile_options(-Werror)
endif()
