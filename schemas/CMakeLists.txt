# Compiles each NAME.fbs to "NAME_generated.h".
file(GLOB schemas CONFIGURE_DEPENDS *.fbs)
set(folder ${CMAKE_CURRENT_BINARY_DIR}/generated)
set(headers)
foreach(schema IN LISTS schemas)
  cmake_path(GET schema STEM name)
  # Any schema may include any other, so each header depends on them all.
  add_custom_command(OUTPUT ${folder}/${name}_generated.h
    COMMAND flatbuffers::flatc --cpp --cpp-std c++17 --scoped-enums -o ${folder} ${schema}
    DEPENDS ${schemas} VERBATIM)
  list(APPEND headers ${folder}/${name}_generated.h)
endforeach()
add_library(mastaba_schemas INTERFACE ${headers})
target_include_directories(mastaba_schemas SYSTEM INTERFACE ${folder})
target_link_libraries(mastaba_schemas INTERFACE flatbuffers::flatbuffers)
