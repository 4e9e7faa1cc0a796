mastaba_library(formats
  PUBLIC mastaba_sim nlohmann_json::nlohmann_json
  PRIVATE mastaba_platform mastaba_text fmt::fmt tomlplusplus::tomlplusplus)
