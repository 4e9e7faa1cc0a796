mastaba_library(arenas PUBLIC mastaba_sim PRIVATE fmt::fmt ZLIB::ZLIB PkgConfig::mastaba_libsodium)

add_executable(tomb-arenas EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(tomb-arenas PRIVATE mastaba_arenas mastaba_cli mastaba_platform)
