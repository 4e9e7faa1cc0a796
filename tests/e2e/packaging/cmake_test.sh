#!/usr/bin/env bash
source "$(dirname "$0")/common.sh"

no_sdl=-DCMAKE_DISABLE_FIND_PACKAGE_SDL2=ON

# expect_targets NAME...
expect_targets() {
  expect_same 'the targets' "$(sed -n 's/^build with_\([a-z]*\): CXX.*/\1/p' game-build/build.ninja | xargs)" "$*"
}

# expect_flags FLAGS: a game's own source is compiled with these and no others.
expect_flags() {
  local command
  command=$(command_of with_programs ' -c .*/game-build/main.cpp$' | tr -d '"' | tr -s ' ')
  command=${command#* }
  expect_same "a game's flags" "${command%% -MD *}" "$1"
}

test_find_package_gives_three_targets_and_only_the_public_headers() {
  install_and_move
  configure_game 0 "-DCMAKE_PREFIX_PATH=$prefix" '-DWANTED=0.1;REQUIRED'
  expect_targets rules programs client
  expect_flags "-isystem $prefix/include -std=gnu++20"
}

test_a_game_without_a_window_needs_no_sdl() {
  install_and_move
  configure_game 0 "-DCMAKE_PREFIX_PATH=$prefix" -DWANTED=REQUIRED "$no_sdl"
  expect_targets rules programs
  configure_game 0 "-DENGINE=$repository" "$no_sdl"
  expect_targets rules programs
}

test_find_package_says_what_it_lacks() {
  install_and_move
  configure_game 1 "-DCMAKE_PREFIX_PATH=$prefix" '-DWANTED=REQUIRED;client' "$no_sdl"
  expect_text err 'not found: SDL2.'
  configure_game 1 "-DCMAKE_PREFIX_PATH=$prefix" -DWANTED=REQUIRED -DCMAKE_DISABLE_FIND_PACKAGE_pugixml=ON
  expect_text err 'not found: pugixml.'
  configure_game 1 "-DCMAKE_PREFIX_PATH=$prefix" '-DWANTED=REQUIRED;window'
  expect_text err "no component 'window'"
  configure_game 1 "-DCMAKE_PREFIX_PATH=$prefix" '-DWANTED=99.0;REQUIRED'
  expect_text err 'requested version "99.0"'
}

test_a_subproject_leaves_its_parent_alone() {
  configure_game 0 "-DENGINE=$repository"
  expect_targets rules programs client
  expect_flags "-I$repository/include -std=gnu++20"
  expect_same 'the cache' "$(grep -E '^CMAKE_(BUILD_TYPE|UNITY)' game-build/CMakeCache.txt)" CMAKE_BUILD_TYPE:STRING=
  command_of with_rules 'mastaba_sim.dir.* -c ' >out
  expect_text out ' -O2 '
  ninja -C game-build -t targets all >out
  if grep -E '^[^/]*(tomb|_test:|mastaba-)' out; then fail 'it builds more than the engine'; fi
  expect_status 0 cmake --install game-build --prefix installed
  [[ ! -e installed && ! -e game-build/CPackConfig.cmake ]] || fail 'it installs or packs something'
}

"$2"
