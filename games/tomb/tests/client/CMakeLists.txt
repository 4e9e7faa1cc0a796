mastaba_test(tomb_client LINK tomb_client mastaba_client)

add_executable(animation-sheet main.cpp)
set_target_properties(animation-sheet PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_compile_options(animation-sheet PRIVATE -O0)
target_link_libraries(animation-sheet PRIVATE tomb_client mastaba_client SDL2_image::SDL2_image)
