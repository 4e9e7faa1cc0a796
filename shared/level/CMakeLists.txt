mastaba_library(level FOLDERS tiled
  PUBLIC mastaba_sim
  PRIVATE mastaba_schemas fmt::fmt nlohmann_json::nlohmann_json pugixml::pugixml ZLIB::ZLIB
          PkgConfig::mastaba_libsodium PkgConfig::mastaba_libzstd PkgConfig::mastaba_icu-uc)
