mastaba_library(cli PUBLIC CLI11::CLI11 PRIVATE mastaba_platform mastaba_sim)
target_compile_definitions(mastaba_cli PRIVATE MASTABA_VERSION="${PROJECT_VERSION}")
