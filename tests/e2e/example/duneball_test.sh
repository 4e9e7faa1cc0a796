#!/usr/bin/env bash
game=duneball
source "$(dirname "$0")/common.sh"

test_it_builds_against_the_installed_tree() {
  install_and_move
  cp -r "$repository/examples/duneball" source
  expect_status 0 cmake -S source -B game -G Ninja "-DCMAKE_PREFIX_PATH=$prefix" -DCMAKE_BUILD_TYPE=None -DCMAKE_UNITY_BUILD=ON
  expect_status 0 cmake --build game --target duneball-client
  expect_status 0 game/duneball-client --version
}

# shellcheck disable=SC2016  # the backquotes are Markdown
test_the_manuals_hooks_turn_a_guest_away_and_hear_of_a_match_that_gives_experience() {
  install_and_move
  cp -r "$repository/examples/duneball" source
  sed -n '/^```cpp$/,/^```$/ { /^```/!p }' "$repository/docs/backend.md" >source/hooks.cpp
  sed -i 's/ MAPS / HOOKS hooks.cpp MAPS /' source/CMakeLists.txt
  # The first kick-off ends the match.
  sed -i 's/const State playing{.*/const State playing{.name = "Playing", .update = +[](ServerActor self) { self.change_state(over); }};/' \
    source/match.cpp
  expect_status 0 cmake -S source -B game -G Ninja "-DCMAKE_PREFIX_PATH=$prefix" -DCMAKE_BUILD_TYPE=None -DCMAKE_UNITY_BUILD=ON
  expect_status 0 cmake --build game --target duneball-server
  PATH=$PWD/game:$PATH start_game --bot-fill 2
  expect_error 1 'choose a name of your own' duneball-bots --connect "127.0.0.1:$port" --name guest --seconds 1
  duneball-bots --connect "127.0.0.1:$port" --name Ada >bots.log 2>&1 &
  await eval 'cat ./*.json >out && jq -e .id out'
  expect_json '[.teams[].name] == ["Sun", "Moon"] and any(.players[]; .name == "Ada1" and .team != null)'
  expect_status 0 duneball ctl --json --http "$(grep -oP 'dashboard is at http://\K[0-9.:]+' server.log)" profile Ada1
  expect_json '.profile.experience >= 10'
  stop_server TERM
}

test_four_bots_start_a_match_by_themselves_and_no_more_fit() {
  expect_status 0 duneball simulate --bots 4 --ticks 600 --seed "$seed" --json
  expect_json '(.states_seen | index("Playing")) and .events.effect > 0'
  expect_error 2 'at most 4' duneball simulate --bots 5
}

test_it_survives_a_kill_and_its_recordings_verify() {
  start_game --endless --bots 4
  duneball-bots --connect "127.0.0.1:$port" --count 3 --seed "$seed" --lag 150 --jitter 30 --loss 5 --json >bots.json &
  local bots=$! number recovered file
  for number in {1..3}; do await_world ".player.name == \"bot$number\" and .spawn_mark != null"; done
  # The server's own bots have made room for them.
  expect_json '[.. | .components? // empty | select(.player) | .team_member.team] | sort == [0, 0, 1, 1]'
  kill -KILL "$server"
  wait "$server" || true
  start_game --endless --bots 4
  await_count server.log 'is back in' 3
  recovered=$(grep -oP 'is recovered at tick \K[0-9]+' server.log)
  for number in {1..3}; do
    await_world "\$tick > $recovered and .player.name == \"bot$number\" and .input.aim != {x: 0, y: 0}"
  done
  kill -INT "$bots"
  wait "$bots" || fail "not every bot was connected"
  tee out <bots.json
  expect_json '.resumed == 3 and .decode_errors == 0 and .matched_spawns > 0'
  expect_error 1 'watching is turned off' env SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy \
    duneball-client --connect "127.0.0.1:$port" --spectate --seconds 3
  stop_server TERM
  expect_verified_recordings
}

test_its_window_shoots_equips_and_talks_to_the_team() {
  start_screen
  start_game --endless
  duneball-client --connect "127.0.0.1:$port" --name Ada --lag 150 >client.log 2>&1 &
  local client=$! http
  await_world '.player.name == "Ada"'
  # Keys are lost until the window has the focus, so this one is pressed until it counts.
  await_world '.marker.until > 0' xdotool mousemove 640 360 key q
  await_world '.spawn_mark != null' xdotool click 1
  xdotool key t sleep 0.5 type 'go left'
  xdotool key Return
  http=$(grep -oP 'dashboard is at http://\K[0-9.:]+' server.log)
  until duneball ctl --http "$http" chat --json >out && grep -q 'go left' out; do sleep 0.2; done
  expect_json 'any(.. | objects; .text == "go left" and .team)'
  xdotool key e sleep 0.5 key Down sleep 0.3 key Return
  await_world '.loadout != null and .loadout.kit != "Gunner"'
  kill "$client"
  wait "$client" || fail "the client ended with $?"
  await_text server.log '"Ada" .* left$'
  kill "$screen"
  wait "$screen"
  stop_server TERM
}

test_it_is_small_and_the_manual_quotes_it_truly() {
  local lines
  lines=$(cat "$repository"/examples/duneball/*.?pp | wc -l)
  ((lines <= 700)) || fail "it has $lines lines"
  expect_true_quotes timelines.md "$repository"/examples/duneball/*.?pp
  expect_true_quotes teams.md "$repository"/examples/duneball/*.?pp
  expect_true_quotes profiles.md "$repository"/examples/duneball/*.?pp "$repository"/games/tomb/rules/match/career.?pp
}

"$2"
