mastaba_library(tool
  PUBLIC mastaba_cli mastaba_formats
  PRIVATE mastaba_fleet mastaba_http mastaba_level mastaba_settings mastaba_unicode fmt::fmt)
if(NOT tool IN_LIST mastaba_absent_libraries)
  file(GLOB starter CONFIGURE_DEPENDS LIST_DIRECTORIES false ${PROJECT_SOURCE_DIR}/examples/starter/*)
  mastaba_embed(mastaba_tool mastaba::starter_files ${starter})
endif()
