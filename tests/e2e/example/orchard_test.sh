#!/usr/bin/env bash
game=orchard
source "$(dirname "$0")/common.sh"

# configure_orchard CMAKE-OPTION... configures a copy of it, outside the tree.
configure_orchard() {
  cp -r "$repository/examples/orchard" source
  expect_status 0 cmake -S source -B game -G Ninja "$@"
  PATH=$scratch/game:$PATH
}

configure_through_git() {
  mkdir engine
  (cd "$repository" && cp -r --parents CMakeLists.txt LICENSE bots client cmake examples/starter include packaging schemas \
    server shared "$scratch/engine")
  git -C engine init --quiet --initial-branch main
  git -C engine add .
  git -C engine -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false commit --quiet --message engine
  configure_orchard "-DMASTABA_GIT=file://$scratch/engine"
}

play_over_a_lossy_link_and_through_a_kill() {
  start_game --endless
  orchard-bots --connect "127.0.0.1:$port" --count 6 --seed "$seed" --lag 150 --jitter 30 --loss 10 --json >bots.json &
  local bots=$! file number recovered
  # Only a bot that is in the recording can come back.
  for number in {1..6}; do await_world ".player.name == \"bot$number\""; done
  await_world '.score.points > 0'
  await_world '.hand != null and .hand.fruit != "apple"'
  kill -KILL "$server"
  wait "$server" || true
  start_game --endless
  expect_text server.log 'is recovered at tick'
  await_count server.log 'is back in' 6
  # Recovery makes every input neutral, so a bot that walks after it has learnt that it is back.
  recovered=$(grep -oP 'is recovered at tick \K[0-9]+' server.log)
  for number in {1..6}; do
    await_world "\$tick > $recovered and .player.name == \"bot$number\" and .input.walk != {x: 0, y: 0}"
  done
  expect_json 'any(.. | .components? // empty; .score.points > 0)'
  kill -INT "$bots"
  wait "$bots" || fail "not every bot was connected"
  tee out <bots.json
  expect_json '.resumed == 6 and .decode_errors == 0'
  stop_server TERM
  expect_verified_recordings
}

play_in_a_window() {
  start_screen
  rm -r share
  start_game --endless
  orchard-client --connect "127.0.0.1:$port" --name Ada --lag 100 >client.log 2>&1 &
  local client=$!
  await_world '.player.name == "Ada"'
  # Keys are lost until the window has the focus, so this one is pressed until it counts.
  await_world '.hand.fruit == "pumpkin"' xdotool mousemove 640 360 key 3
  xdotool keydown w keydown a
  await_world '.velocity.px_per_tick.x + .velocity.px_per_tick.y < 0'
  xdotool keyup a keyup w mousedown 1
  await_world '.input.throws and .input.aim.x != 0 and .input.aim.y != 0'
  [[ ! -e config/mastaba && -s config/orchard/player.key ]] || fail "it shares Tomb's folder"
  kill "$client"
  wait "$client" || fail "the client ended with $?"
  kill "$screen"
  wait "$screen"
  stop_server TERM
}

test_it_builds_against_the_installed_tree_and_plays() {
  install_and_move
  configure_orchard "-DCMAKE_PREFIX_PATH=$prefix"
  expect_status 0 cmake --build game
  expect_status 0 ctest --test-dir game --no-tests=error
  play_over_a_lossy_link_and_through_a_kill
  play_in_a_window
}

test_its_rules_build_through_fetch_content() {
  configure_through_git
  expect_status 0 cmake --build game --target orchard_rules
}

# Compiles the whole engine again, so it is run by hand: see docs/contributing.md.
play_through_fetch_content() {
  configure_through_git
  expect_status 0 cmake --build game
  expect_status 0 ctest --test-dir game --no-tests=error
  play_over_a_lossy_link_and_through_a_kill
  play_in_a_window
}

test_it_is_small_and_the_guide_quotes_it_truly() {
  local lines
  lines=$(cat "$repository"/examples/orchard/* | wc -l)
  ((lines < 500)) || fail "it has $lines lines"
  expect_true_quotes writing-a-game.md "$repository"/examples/orchard/*
}

"$2"
