mastaba_library(text
  PUBLIC mastaba_sim nlohmann_json::nlohmann_json
  PRIVATE mastaba_platform fmt::fmt tomlplusplus::tomlplusplus)
