mastaba_library(level FOLDERS tiled
  PUBLIC mastaba_text
  PRIVATE mastaba_platform PkgConfig::mastaba_libsodium PkgConfig::mastaba_libzstd ZLIB::ZLIB fmt::fmt
          mastaba_schemas nlohmann_json::nlohmann_json pugixml::pugixml)
