mastaba_library(admin FOLDERS http moderation routes
  PUBLIC mastaba_fleet mastaba_settings
  PRIVATE mastaba_text mastaba_unicode PkgConfig::mastaba_prometheus-cpp-core fmt::fmt mastaba_boost)
if(EMSCRIPTEN)
  return()
endif()
# Boost is slow to compile, so a change to another source must not compile it again.
set_source_files_properties(http/http_client.cpp http/http_message.cpp http/http_server.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
file(GLOB web_files CONFIGURE_DEPENDS web/*.html web/*.css web/*.js web/openapi.json)
mastaba_embed(mastaba_admin mastaba::web_files ${web_files})
