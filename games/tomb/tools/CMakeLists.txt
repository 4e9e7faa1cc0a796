find_package(CLI11 REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(tomb_libsodium REQUIRED IMPORTED_TARGET libsodium)

add_library(tomb_arenas STATIC EXCLUDE_FROM_ALL layout.cpp tmx.cpp)
target_link_libraries(tomb_arenas PUBLIC tomb_rules PRIVATE fmt::fmt ZLIB::ZLIB PkgConfig::tomb_libsodium)

add_executable(tomb-arenas EXCLUDE_FROM_ALL main.cpp)
target_compile_definitions(tomb-arenas PRIVATE MASTABA_VERSION="${Mastaba_VERSION}")
target_link_libraries(tomb-arenas PRIVATE tomb_arenas CLI11::CLI11)
