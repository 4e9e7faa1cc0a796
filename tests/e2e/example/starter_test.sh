#!/usr/bin/env bash
game=space-race
source "$(dirname "$0")/common.sh"

# expect_names TYPED PROGRAM TITLE
expect_names() {
  expect_status 0 mastaba new "$1" --json
  expect_json ".program == \"$2\" and .title == \"$3\""
  expect_text "$1/CMakeLists.txt" "PROGRAM_NAME $2 TITLE \"$3\""
}

test_a_new_game_takes_its_names_from_its_folder() {
  expect_names racer racer Racer
  if grep -ri starter racer; then fail 'the old name is left'; fi
  expect_same 'the files' "$(ls -A racer)" "$(ls -A "$repository/examples/starter")"
  expect_names 'my games/Space  race_2/' space-race-2 'Space Race 2'
  expect_names starter_game starter-game 'Starter Game'
  expect_text starter_game/game.hpp 'namespace starter_game_game {'
  expect_names test test-game Test
  expect_status 0 mastaba new "Zoë's/racer"
  expect_text out "cmake -S 'Zoë'\\''s/racer' -B"

  mkdir -p cloned/.git
  echo mine >cloned/.gitignore
  (cd cloned && mastaba new . --json) >out
  expect_json '.program == "cloned"'
  expect_same 'a file that was there' "$(<cloned/.gitignore)" mine
}

test_a_new_game_overwrites_nothing_and_refuses_what_cannot_be_a_name() {
  local name
  mkdir used
  echo mine | tee used/rules.cpp >file
  expect_error 2 'used is not empty' mastaba new used
  expect_same 'the folder' "$(ls used) $(<used/rules.cpp)" 'rules.cpp mine'
  expect_error 2 'file is a file' mastaba new file
  for name in 3d été 'a"b' 'a;b' a234567890123456789012345; do
    expect_error 2 'cannot name programs' mastaba new "$name"
    [[ ! -e $name ]] || fail "$name was made"
  done
  expect_error 2 'needs a name' mastaba new ''
}

test_a_new_game_builds_installs_and_gives_debs_that_run_a_match() {
  local part
  install_and_move
  PATH=$prefix/bin:$PATH
  expect_status 0 mastaba new 'Space Race'
  echo 'Its own terms' >'Space Race/LICENSE'
  expect_status 0 cmake -S 'Space Race' -B game -G Ninja
  expect_status 0 cmake --build game
  expect_status 0 ctest --test-dir game --no-tests=error
  expect_error 2 'not expected' game/space-race new other
  expect_text game/build.ninja "$prefix/lib/mastaba/source/scripts/package\" --windows"

  expect_status 0 cmake --install game --prefix installed
  expect_same 'the programs' "$(cd installed/bin && echo *)" 'space-race space-race-bots space-race-client space-race-server'
  expect_status 0 desktop-file-validate installed/share/applications/space-race.desktop
  cmp installed/share/icons/hicolor/scalable/apps/space-race.svg 'Space Race/icon.svg'

  expect_status 0 cmake --build game --target package
  for part in server client; do
    dpkg-deb --extract game/packages/space-race-"$part"_0.1.0_*.deb system
    expect_text "system/usr/share/doc/space-race-$part/LICENSE" 'Its own terms'
    expect_text "system/usr/share/doc/space-race-$part/licenses/libflatbuffers-dev" Apache
  done
  expect_status 0 dpkg-deb --field game/packages/*-client_*.deb Depends
  expect_text out libsdl2
  PATH=$scratch/system/usr/bin:$PATH
  start_game --endless
  space-race-bots --connect "127.0.0.1:$port" --count 3 --seed "$seed" >bots.log 2>&1 &
  await_world '.score.points > 2'
  kill -INT $!
  wait $! || fail 'not every bot was connected'
  stop_server TERM
}

"$2"
