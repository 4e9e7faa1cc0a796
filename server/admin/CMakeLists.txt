mastaba_library(admin FOLDERS moderation routes
  PUBLIC mastaba_fleet mastaba_http mastaba_settings
  PRIVATE mastaba_text mastaba_unicode PkgConfig::mastaba_prometheus-cpp-core fmt::fmt)
if(NOT admin IN_LIST mastaba_absent_libraries)
  file(GLOB web_files CONFIGURE_DEPENDS web/*.html web/*.css web/*.js web/openapi.json)
  mastaba_embed(mastaba_admin mastaba::web_files ${web_files})
endif()
