#!/usr/bin/env bash
source "$(dirname "$0")/common.sh"

test_flags_win_over_variables_and_those_over_the_file() {
  mkdir etc
  cp "$repository/games/tomb/maps/"{arena.tmx,tomb.tsx,tomb.png} etc/
  printf '\xEF\xBB\xBFport = 1\r\nMax-Players = 2\r\nbots = 3\r\npassword = "hush"\r\nrecord = false\r\n' >etc/server.toml
  printf '[rooms.duel]\r\nmap = ["arena.tmx", "training"]\r\npassword = "hush"\r\n' >>etc/server.toml
  MASTABA_PORT=5 MASTABA_MAX_PLAYERS=6 MASTABA_ADMIN_TOKEN=hush \
    expect_status 0 mastaba-server --config etc/server.toml --port 7 --check-config
  for line in 'port = 7' 'max_players = 6' 'bots = 3' 'record = false' '[rooms.duel]' '/etc/arena.tmx"'; do
    expect_text out "$line"
  done
  if grep -q hush out err; then fail 'a secret was printed'; fi
  [[ ! -e share ]] || fail 'checking made a data folder'

  grep -v '^#\|^password' out >again.toml
  MASTABA_HTTP='' expect_status 0 mastaba-server --config again.toml --check-config
  grep -v '^password' out | diff - again.toml || fail 'the printed settings do not read back'
}

# Otherwise a start from another folder would count as a new configuration, and undo what admins had changed.
test_paths_count_from_the_file_however_it_is_named() {
  mkdir -p etc/saves elsewhere
  cp "$repository/games/tomb/maps/"{arena.tmx,tomb.tsx,tomb.png} etc/
  : >etc/soft.toml
  printf '%s\n' 'data_dir = "../data"' 'load = "saves/one.mrec"' 'map = "./arena.tmx"' 'tuning = "soft.toml"' \
    '[rooms.duel]' 'tuning = "saves/../soft.toml"' >etc/server.toml
  mastaba-server --config etc/server.toml --check-config >here
  (cd etc && mastaba-server --config server.toml --check-config) | diff here - || fail 'it differs from its own folder'
  (cd elsewhere && mastaba-server --config ../etc//server.toml --check-config) | diff here - || fail 'it differs from another'
  for line in "data_dir = \"$(pwd -P)/data\"" "load = \"$(pwd -P)/etc/saves/one.mrec\""; do expect_text here "$line"; done
  echo 'load = "sunday"' >etc/server.toml
  expect_status 0 mastaba-server --config etc/server.toml --check-config
  expect_text out 'load = "sunday"'
}

test_a_bad_configuration_is_named_with_its_line() {
  local text cause
  while IFS='|' read -r text cause; do
    printf '# Ours\n%b\n' "$text" >bad.toml
    expect_error 2 "$cause" mastaba-server --config bad.toml --check-config
  done <<'END'
max_palyers = 2|bad.toml:2: unknown key "max_palyers"; the nearest is max_players
[rooms.a]\nbot_fil = 2|bad.toml:3: unknown key "bot_fil"; the nearest is bot_fill
port = 70000|bad.toml:2: port must be a whole number from 0 to 65535
seed = -1|bad.toml:2: a seed is a whole number
port = [1, 2]|bad.toml:2: port takes one value
endless = "perhaps"|bad.toml:2: endless must be true or false
bots = 1\nBots = 2|bad.toml:3: "Bots" is there twice
[rooms.ab]\n[rooms.a-b]|bad.toml:3: two rooms are named
bots = 1\n[rooms.main]\nbots = 2|bad.toml:4: bots stands at the top
bots = |bad.toml:2:
password = "a"\npassword_file = "b"|give either password or password_file
[rooms.a]\nmap = "nowhere"|room "a":
END
  printf '[rooms.r%d]\n' {1..1000} >bad.toml
  expect_error 2 'bad.toml:1000: a server holds at most 1000 rooms' mastaba-server --config bad.toml --check-config
}

test_a_secrets_flag_wins_over_the_variable_of_its_file() {
  echo hush >secret
  MASTABA_PASSWORD_FILE=missing expect_status 0 mastaba-server --password hush --check-config
  MASTABA_PASSWORD=other expect_status 0 mastaba-server --password-file secret --check-config
  expect_status 2 mastaba-server --password hush --password-file secret --check-config
}

test_a_seed_out_of_range_is_refused() {
  local typed
  for typed in -1 18446744073709551616; do
    expect_error 2 'a seed is a whole number' mastaba-server --seed "$typed" --check-config
    expect_status 2 mastaba simulate --seed "$typed" --ticks 1
    expect_error 2 'a seed is a whole number' mastaba-bots --connect 127.0.0.1:0 --seed "$typed"
  done
  expect_status 0 mastaba-server --seed 18446744073709551615 --check-config
  expect_text out 'seed = 18446744073709551615'
}

test_sighup_reloads_and_a_bad_file_changes_nothing() {
  echo 'bots = 1' >server.toml
  start_server --config server.toml
  printf 'bots = 2\nrecordings_mb = 5\n[[rooms]]\nname = "duel"\n' >server.toml
  kill -HUP "$server"
  await_text server.log 'settings are reloaded'
  expect_text server.log 'without a restart'
  echo 'bots = many' >server.toml
  kill -HUP "$server"
  await_text server.log 'old settings stay in force: server.toml:1'
  expect_status 0 ctl rooms --json
  expect_json '[.rooms[] | [.name, .bots]] == [["main", 2], ["duel", 0]]'
  stop_server TERM
}

test_a_map_that_an_admin_named_may_vanish_before_a_reload_and_a_restart() {
  cp "$repository"/games/tomb/maps/tomb.{tsx,png} .
  cp "$repository/games/tomb/maps/arena.tmx" yard.tmx
  echo 'map = "colosseum"' >server.toml
  start_server --config server.toml
  expect_status 0 ctl set main --map "$PWD/yard.tmx"
  rm yard.tmx
  echo 'max_players = 5' >>server.toml
  kill -HUP "$server"
  await_text server.log 'settings are reloaded'
  expect_text server.log 'room "main" keeps the maps and tuning that it has'
  expect_status 0 ctl rooms --json
  expect_json '.rooms[0] | .map == "yard" and .max_players == 5'
  stop_server TERM
  start_server --config server.toml
  expect_status 0 ctl rooms --json
  expect_json '.rooms[0].rotation == ["colosseum"]'
  stop_server TERM
}

test_every_metric_in_the_manual_is_served() {
  local name
  start_server --bots 2 --endless
  expect_status 0 mastaba-bots --connect "$address" --seconds 0.5
  expect_status 0 curl -fsS "http://$http/metrics"
  grep -ohP '`\Kmastaba_\w+' "$repository/docs/operations.md" >names
  while read -r name; do expect_text out "# TYPE $name "; done <names
  stop_server TERM
}

test_ctl_runs_every_action() {
  start_server --endless
  [[ $(stat -c %a data/admin.token) == 600 ]] || fail 'others can read the token'
  expect_status 0 ctl create duel --map arena,training --endless --max-players 3
  mastaba-bots --connect "$address" --room duel --name $'K a\e[2J' 2>bots.log >/dev/null &
  await_text server.log 'joined room "duel"'
  expect_status 0 ctl rooms --json
  local id action words
  id=$(jq -r '.rooms[1].players[0].id' out)
  for action in health rooms settings players 'room duel' 'set duel --bot-fill 2' 'bots main 2' 'pause duel' 'resume duel' 'announce hello' \
    "god $id" "ungod $id" "mute $id --seconds 60" mutes 'unmute 1' 'save duel one' saves 'load duel one' \
    results leaderboards 'leaderboard best_time --map crypt' chat 'chat hello --room duel' log "player $id" "profile $id" \
    "edit-profile $id --add {\"wins\":1}" commands "command duel set_god {} --player $id" backup \
    'map main training' fleet drain undrain 'ban --address 198.51.100.0/24' bans 'unban 198.51.100.0/24' \
    "promote $id" moderators "demote $id" "kick $id --reason bye" "forget $id" 'close duel' 'recordings --json'; do
    read -r -a words <<<"$action"
    expect_status 0 ctl "${words[@]}"
    if grep -q $'\e' out; then fail 'a name commands the terminal'; fi
  done
  expect_status 0 ctl download "$(jq -r '.recordings[0].name' out)"
  expect_status 0 mastaba replay verify ./*.mrec

  expect_error 2 'no room named "duel"' ctl close duel
  MASTABA_ADMIN_TOKEN=wrong expect_status 2 ctl rooms
  expect_text err 'token is wrong'
  mkdir other && echo wrong >other/admin.token
  expect_error 2 'the one in other' mastaba ctl --http "$http" --data-dir other rooms
  stop_server TERM
  expect_error 1 "no answer from $http" ctl health
}

test_ctl_shows_each_layer_and_clears_an_override() {
  start_server --max-players 5
  expect_status 0 ctl set main --max-players 7 --unlisted --seed 18446744073709551615
  grep -qE '^max_players +7 +admin$' out || fail 'the override is not shown'
  expect_status 0 ctl set main --clear max-players,unlisted
  grep -qE '^max_players +5 +configuration$' out || fail 'the flag is not back'
  grep -qE '^unlisted +false +default$' out || fail 'the default is not back'
  grep -qE '^seed +18446744073709551615 +admin$' out || fail 'another override has gone'
  expect_status 0 mastaba ctl ban --help
  expect_text out 'it holds in all rooms'
}

test_rooms_opened_later_can_fill_every_place() {
  start_server --max-players 1
  expect_status 0 ctl create crowd --max-players 300 --endless
  expect_status 0 mastaba-bots --connect "$address" --room crowd --count 300 --brain load --seconds 0.1 --json
  expect_json '.joined == 300'
}

test_a_configuration_from_a_pipe_is_not_read_again() {
  start_server --config <(echo 'password = "sesame"')
  kill -HUP "$server"
  await_text server.log 'old settings stay in force'
  expect_status 1 mastaba-bots --connect "$address" --seconds 0.2
}

test_a_save_on_stopping_fails_without_the_room_main() {
  start_server --save last
  expect_status 0 ctl close main
  kill "$server"
  expect_status 1 wait "$server"
  expect_text server.log 'nothing is saved, since the room main has been closed'
  [[ ! -e data/saves ]] || fail 'something was saved'
}

# Gives every thread of the server work at once, which ThreadSanitizer needs to see a race.
test_admins_probes_and_reloads_meet_during_play() {
  echo 'bots = 1' >server.toml
  start_server --config server.toml --endless
  mastaba-bots --connect "$address" --count 2 --seconds 250 --json >bots.json &
  local bots=$! round route request requests token
  await_count server.log 'joined room' 2
  token=$(<data/admin.token)
  for round in 1 2 3 4; do
    requests=()
    for route in healthz metrics api/{rooms,rooms/main/entities,rooms/main/terrain,saves,recordings,bans}; do
      curl -fsS -H "Authorization: Bearer $token" "http://$http/$route?[1-5]" >/dev/null &
      requests+=($!)
    done
    mastaba-bots --connect "$address" --name Guest --seconds 0.2 >/dev/null &
    requests+=($!)
    kill -HUP "$server"
    expect_status 0 ctl create duel --bot-fill 2
    expect_status 0 ctl save duel "round $round"
    expect_status 0 ctl ban --address "198.51.100.$round"
    expect_status 0 ctl close duel
    await_count server.log 'settings are reloaded' "$round"
    for request in "${requests[@]}"; do wait "$request" || fail "a request failed in round $round"; done
  done
  expect_status 0 ctl saves --json
  expect_json '.saves | length == 4'
  kill -INT "$bots"
  wait "$bots" || fail 'not every bot was connected'
  stop_server TERM
}

test_a_chosen_http_port_in_use_is_named() {
  start_server
  expect_status 2 mastaba-server --bind 127.0.0.1 --port 0 --http "$http" --data-dir other
  expect_text err "cannot listen for HTTP on $http"
}

# The files in fixtures/ never change.
test_a_data_folder_of_the_first_release_opens_whole() {
  cp -r "$repository/tests/e2e/fixtures/data-1" data
  seed=1 start_server
  expect_text server.log 'public key is 4ca152ace280394c34826aacfd596cb1b09578384f0533f6603b915da30c2d5b'
  expect_status 0 ctl --json rooms
  expect_json '[.rooms[] | [.name, .map, .max_players, .bots]] | sort == [["duel", "crypt", 2, 1], ["main", "arena", 7, 0]]'
  expect_status 0 ctl --json bans
  expect_json '[.bans[] | [.address, .reason]] == [["198.51.100.0/24", "café"]]'
  expect_status 0 ctl --json mutes
  expect_json '[.mutes[].player] == ["0123456789abcdef0123456789abcdef"]'
  expect_status 0 mastaba-bots --connect "$address" --room duel --password sésame --seconds 0.2
}

"$2"
