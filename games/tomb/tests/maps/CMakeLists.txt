mastaba_test(tomb_maps LINK tomb_arenas mastaba_level mastaba_platform mastaba_host mastaba_session tomb_rules
                       fmt::fmt nlohmann_json::nlohmann_json)
target_compile_definitions(tomb_maps_test PRIVATE TOMB_MAPS="${PROJECT_SOURCE_DIR}/games/tomb/maps")
