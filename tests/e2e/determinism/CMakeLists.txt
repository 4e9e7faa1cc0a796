# For scripts/check-determinism, which builds it four times. So it links no more than a match needs.
add_executable(match-hashes EXCLUDE_FROM_ALL match_hashes.cpp)
target_link_libraries(match-hashes PRIVATE tomb_rules duneball_rules mastaba_level fmt::fmt)
