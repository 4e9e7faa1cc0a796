mastaba_library(admin
  PUBLIC mastaba_server mastaba_text
  PRIVATE mastaba_platform fmt::fmt Threads::Threads
          mastaba_asio PkgConfig::mastaba_cpp-httplib PkgConfig::mastaba_prometheus-cpp-core)
file(GLOB web_files CONFIGURE_DEPENDS web/*.html web/*.css web/*.js web/openapi.json)
mastaba_embed(mastaba_admin mastaba::web_files ${web_files})
