add_library(tomb_arenas STATIC EXCLUDE_FROM_ALL layout.cpp tmx.cpp)
target_link_libraries(tomb_arenas PUBLIC tomb_rules PRIVATE fmt::fmt ZLIB::ZLIB PkgConfig::mastaba_libsodium)

add_executable(tomb-arenas EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(tomb-arenas PRIVATE tomb_arenas mastaba_cli mastaba_platform)
