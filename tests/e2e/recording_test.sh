#!/usr/bin/env bash
source "$(dirname "$0")/common.sh"

newest_recording() {
  printf '%s\n' data/recordings/*.mrec | tail -n 1
}

is_recorded_past() {
  mastaba inspect "$(newest_recording)" --json | jq -e ".tick > $1"
}

# Waits until half a second more of the match has been played and recorded.
await_recorded_play() {
  await is_recorded_past "$(ctl room main --json | jq '.tick + 30')"
}

test_bots_return_after_a_kill_and_after_a_stop() {
  start_server --endless
  port=${address#*:}
  mastaba-bots --connect "$address" --count 3 --seconds 250 --json >bots.json &
  local bots=$! signal
  await_count server.log 'joined room' 3
  for signal in KILL TERM; do
    await_recorded_play
    kill "-$signal" "$server"
    wait "$server" || true
    start_server --endless
    expect_text server.log 'is recovered at tick'
    await_count server.log 'is back in' 3
  done
  await_recorded_play
  kill -INT "$bots"
  wait "$bots" || fail "not every bot was connected"
  cp bots.json out
  expect_json '.resumed == 3 and .decode_errors == 0'
  stop_server TERM

  local file truncated=()
  for file in data/recordings/*.mrec; do
    expect_status 0 mastaba replay verify "$file" --json
    expect_json '.verified and .ticks > 0'
    truncated+=("$(jq .truncated out)")
  done
  [[ ${truncated[*]} == 'true false false' ]] || fail "truncated: ${truncated[*]}"
}

test_a_watched_map_is_recorded_and_outlasts_a_kill() {
  local map='<map orientation="orthogonal" width="30" height="12" tilewidth="16" tileheight="16"><objectgroup>'
  map+='<object id="1" type="spawn" x="40" y="192"/></objectgroup></map>'
  echo "$map" >yard.tmx
  start_server --map yard.tmx --endless --watch
  port=${address#*:}
  mastaba-bots --connect "$address" --count 2 --seconds 250 --json >bots.json &
  local bots=$! file
  await_count server.log 'joined room' 2
  sed -i 's|</objectgroup>|<object id="2" type="guard" x="400" y="192"/>&|; s|width="30"|width="40"|' yard.tmx
  await_text server.log 'goes on with the saved files'
  await_recorded_play
  kill -KILL "$server"
  wait "$server" || true
  # Without --watch, only the recording can have the new map.
  echo "$map" >yard.tmx
  start_server --map yard.tmx --endless
  expect_text server.log 'is recovered at tick'
  await_count server.log 'is back in' 2
  expect_text server.log 'the match goes on with it as it was'
  kill -INT "$bots"
  wait "$bots" || true
  cp bots.json out
  expect_json '.joined == 2 and .decode_errors == 0'
  stop_server TERM
  for file in data/recordings/*.mrec; do
    expect_status 0 mastaba replay verify "$file" --json
    expect_json '.verified'
  done
  expect_status 0 mastaba inspect "$file" --tick "$(mastaba inspect "$file" --json | jq .tick)" --json
  expect_json '[.entities[] | select(.components.behaviour.archetype == "guard")] | length == 1'
}

test_a_stop_at_any_moment_is_clean() {
  local line
  for line in '' 'public key' 'listening on'; do
    rm -rf data server.log
    mastaba-server --bind 127.0.0.1 --port 0 --data-dir data --map necropolis --bots 2 --save night >server.log 2>&1 &
    server=$!
    # It catches SIGTERM (bit 14) from the first line of main. So does the shell before it, which maps no ENet.
    until grep -q libenet "/proc/$server/maps" &&
      (($(awk '/SigCgt/ { print "0x" $2 }' "/proc/$server/status") >> 14 & 1)); do :; done
    [[ -z $line ]] || await_text server.log "$line"
    kill -TERM "$server"
    while kill -TERM "$server" 2>/dev/null; do sleep 0.002; done &
    wait "$server" || fail "the server ended with $? after the line: $line"
    expect_status 0 mastaba diff data/saves/night.mrec "$(newest_recording)"
    expect_status 0 mastaba replay verify "$(newest_recording)" --json
    expect_json '.truncated == false'
  done
}

test_a_save_is_loaded_by_name() {
  start_server --map crypt --bots 1 --save 'Dimanche à deux'
  await_recorded_play
  stop_server INT
  start_server --load 'dimanche à deux' --bots 1
  expect_text server.log 'plays raid on the map "crypt"'
  stop_server TERM
  expect_refused_start 'lundi.mrec' --load lundi
  start_server --fresh
  expect_text server.log 'on the map "arena"'
}

test_a_stop_with_load_among_the_flags_loses_nothing() {
  start_server --map crypt --bots 1 --save sunday
  stop_server INT
  start_server --load sunday --bots 1
  expect_status 0 mastaba-bots --connect "$address" --seconds 0.5
  stop_server TERM
  start_server --load sunday --bots 1
  expect_text server.log 'is recovered at tick'
}

test_a_second_server_is_kept_out_of_the_folder() {
  start_server
  expect_refused_start 'another server'
}

test_the_match_goes_on_when_files_cannot_grow() {
  start_server --endless --bots 8
  prlimit --pid "$server" --fsize=6000
  await_text server.log 'plays on unrecorded'
  expect_status 0 mastaba-bots --connect "$address" --seconds 0.5
  stop_server TERM
}

test_the_tools_read_a_recording() {
  expect_status 0 mastaba simulate --bots 2 --ticks 700 --endless --seed "$seed" --record 'un match.mrec' --world --json
  jq .world.entities out >live.json
  expect_status 0 mastaba inspect 'un match.mrec' --tick 700 --json
  expect_json ".exact and .entities == $(<live.json)"
  expect_status 0 mastaba inspect 'un match.mrec' --entity 'bot 1' --from 100 --to 600
  expect_json 'any(.changes[]; .state == "Jumping") and any(.changes[]; .channels.intent)'
  expect_error 2 'runs from 0 to 700' mastaba inspect 'un match.mrec' --tick 701
  expect_status 1 mastaba diff 'un match.mrec' 'un match.mrec' --tick-a 300 --json
  expect_json 'any(.differences[]; .archetype == "hero" and .field == "position.local.x")'

  head -c -2000 'un match.mrec' >cut.mrec
  expect_status 0 mastaba replay verify cut.mrec --json
  expect_json '.verified and .truncated and .ticks > 300 and .ticks < 700'
  expect_error 2 'not a Mastaba recording' mastaba replay verify live.json
}

"$2"
