mastaba_library(cli PUBLIC CLI11::CLI11 PRIVATE mastaba_platform mastaba_sim)
set_property(TARGET mastaba_cli APPEND PROPERTY COMPILE_DEFINITIONS MASTABA_VERSION="${PROJECT_VERSION}")
