mastaba_library(admin
  PUBLIC mastaba_server mastaba_settings mastaba_text
  PRIVATE mastaba_platform fmt::fmt Threads::Threads
          $<BUILD_INTERFACE:mastaba_boost> PkgConfig::mastaba_icu-uc PkgConfig::mastaba_prometheus-cpp-core)
# Boost is slow to compile, so a change to another source must not compile it again.
set_source_files_properties(http_client.cpp http_message.cpp http_server.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
file(GLOB web_files CONFIGURE_DEPENDS web/*.html web/*.css web/*.js web/openapi.json)
mastaba_embed(mastaba_admin mastaba::web_files ${web_files})
