include(${PROJECT_SOURCE_DIR}/cmake/Schemas.cmake)

file(GLOB schemas CONFIGURE_DEPENDS *.fbs)
mastaba_schema_library(mastaba_schemas ${schemas})
