cmake_minimum_required(VERSION 3.25)
project(Duneball LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL)
  find_package(Mastaba 0.1 REQUIRED OPTIONAL_COMPONENTS client)
  enable_testing()
endif()

if(TARGET Mastaba::client)
  file(GLOB assets CONFIGURE_DEPENDS assets/*)
  set(client CLIENT window.cpp ASSETS ${assets})
endif()
mastaba_add_game(duneball RULES runners.cpp match.cpp bot.cpp MAPS dunes.tmx tiles.png ${client})
target_include_directories(duneball_rules INTERFACE .)

add_executable(duneball_test test.cpp)
target_link_libraries(duneball_test PRIVATE duneball_rules Mastaba::programs)
add_test(NAME duneball_test.rules COMMAND duneball_test)
