#!/usr/bin/env bash
source "$(dirname "$0")/common.sh"

test_bots_play_over_udp() {
  start_server --endless --bots 2
  expect_status 0 mastaba-bots --connect "$address" --count 4 --seconds 4 --seed "$seed" --json
  expect_json '.joined == 4 and .connected_at_end == 4 and .decode_errors == 0 and .moving_share > 0'
  stop_server TERM
}

test_the_scoreboard_shows_the_players() {
  start_server --bots 2
  mastaba-bots --connect "$address" --name Ka --scoreboard >board.log &
  await_text board.log '"Ka1"'
  await_text board.log 'on "arena".* 3 players'
  stop_server INT
}

test_a_name_stays_text_in_the_json_log_and_on_the_scoreboard() {
  start_server --log-format json
  mastaba-bots --connect "$address" --name $'"{}%s\r\n\e[2J<script>' --scoreboard >board.log &
  await_text board.log '<script>'
  stop_server TERM
  jq -s . server.log >out || fail 'the log is not JSON'
  expect_json 'map(.message) | any(contains("{}%s [2J<script>")) and all(test("[[:cntrl:]]") | not)'
  if grep -qF $'\e[2J<script>' board.log; then fail 'the scoreboard obeys a name'; fi
}

test_a_full_server_says_so() {
  start_server --max-players 2
  expect_status 1 mastaba-bots --connect "$address" --count 3 --seconds 0.5 --json
  expect_json '.joined == 2'
  expect_text err full
}

test_a_port_in_use_is_named() {
  start_server
  expect_status 2 mastaba-server --bind 127.0.0.1 --port "${address#*:}" --data-dir other
  expect_text err "$address"
  expect_text err 'in use'
}

test_an_unreadable_map_is_named() {
  head -c 500 "$repository/games/tomb/maps/arena.tmx" >cut.tmx
  expect_refused_start cut.tmx --map cut.tmx
  expect_refused_start arena --map nowhere
}

test_wrong_settings_for_browsers_are_refused() {
  mkdir page
  expect_refused_start web_url --web page --web-url ftp://tomb.example/
  expect_refused_start nonsense --web page --web-proxy '192.0.2.1, ,nonsense'
  expect_refused_start 'admin' --admin-token 'é'
}

"$2"
