mastaba_library(server FOLDERS storage access room replication host
  PUBLIC mastaba_net mastaba_record mastaba_schemas
  PRIVATE mastaba_platform fmt::fmt PkgConfig::mastaba_icu-uc PkgConfig::mastaba_icu-i18n)
add_subdirectory(settings)
add_subdirectory(admin)
add_subdirectory(daemon)
add_subdirectory(tool)

mastaba_tomb_program(mastaba-server mastaba_daemon mastaba_tomb mastaba_tomb_bots)
