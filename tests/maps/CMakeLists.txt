mastaba_test(maps LINK mastaba_arenas mastaba_level mastaba_platform mastaba_server mastaba_tomb_bots
                       fmt::fmt nlohmann_json::nlohmann_json)
target_compile_definitions(maps_test PRIVATE TOMB_MAPS="${PROJECT_SOURCE_DIR}/shared/tomb/maps")
