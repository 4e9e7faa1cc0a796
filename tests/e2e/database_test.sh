#!/usr/bin/env bash
# Results, profiles and the webhook, with real servers that are killed. MASTABA_KILLS sets how often (5).

source "$(dirname "$0")/common.sh"

secret=whsec_c2VjcmV0IG9mIHRoZSB0ZXN0
export no_proxy=127.0.0.1

# start_receiver [KEY CERTIFICATE] sets receiver_port.
start_receiver() {
  touch heard.jsonl
  node "$repository/tests/e2e/webhook_receiver.js" "$secret" "$@" >receiver.log 2>&1 &
  await_text receiver.log '^[0-9]+$'
  receiver_port=$(head -n 1 receiver.log)
}

# write_short_matches TICKS
write_short_matches() {
  printf '[match]\ncountdown_ticks = 5\nresults_ticks = 12\n[arena]\ntime_limit_ticks = %d\n' "$1" >short.toml
}

metric_is() {
  curl -sf "http://$http/metrics" | awk -v name="$1" '$1 == name { print $2 }' | jq -e ". $2"
}

kill_server() {
  { kill -9 "$server" && wait "$server"; } 2>/dev/null || true
}

# Writes them to results.json, oldest first.
fetch_results() {
  local before=()
  while ctl --json results --limit 200 "${before[@]}" >page.json; do
    jq -c '.results[]' page.json
    jq -e .next page.json >/dev/null || break
    before=(--before "$(jq .next page.json)")
  done | jq -s reverse >results.json
}

# It reads the log, since a request would take longer than the moment that is aimed at.
await_match_end() {
  local ends deadline=$((SECONDS + 60))
  ends=$(grep -c 'ended its match' server.log || true)
  until has_lines server.log 'ended its match' $((ends + 1)); do
    ((SECONDS < deadline)) || fail 'no match ends'
    sleep 0.002
  done
}

is_over() { ctl --json room main | jq -e '.phase == "GameOver"'; }
is_delivered() { fetch_results && jq -e --slurpfile heard heard.jsonl 'map(.id) - ($heard | map(.id)) == []' results.json; }

expect_profiles_to_agree_with_results() {
  local account
  for account in $(jq -r '[.[].players[].account | values] | unique[]' results.json); do
    expect_status 0 ctl --json profile "$account"
    jq -e --arg account "$account" --slurpfile shown out '[.[].players[] | select(.account == $account).figures]
      | {matches: length, wins: map(select(.won)) | length, kills: map(.kills) | add, colour: 0} == $shown[0].profile' results.json >/dev/null ||
      fail "the profile of $account is not the sum of its results"
  done
}

test_kills_around_the_ends_of_matches_lose_no_result_and_double_none() {
  local kill file match_ticks=100
  RANDOM=$seed
  write_short_matches "$match_ticks"
  printf '[hero]\nhealth.max_points = 1\n[life]\ndead_ticks = 5\nspawn_ticks = 0\nspawn_shield_ticks = 0\n' >>short.toml
  start_receiver
  local options=(--tuning short.toml --map arena --webhook "http://127.0.0.1:$receiver_port/" --webhook-secret "$secret")
  start_server "${options[@]}"
  port=${address#*:}
  mastaba-bots --connect "$address" --count 6 --brain play --seed "$seed" >bots.log 2>&1 &
  for ((kill = 0; kill < ${MASTABA_KILLS:-5}; kill++)); do
    await_match_end
    # A third fall while the result is being stored, and the rest up to the next match or around the next end.
    case $((RANDOM % 3)) in
      0) sleep "0.00$((RANDOM % 10))" ;;
      1) sleep "$((RANDOM % 300))e-3" ;;
      2) sleep "$(((match_ticks + 18) * 1000 / 60 - 100 + RANDOM % 200))e-3" ;;
    esac
    kill_server
    cat server.log >>killed.txt
    start_server "${options[@]}"
  done
  await_match_end
  stop_server TERM

  # The last match is not finished, so its kills are in the profiles and in no result. This one finishes it.
  printf '[match]\nresults_ticks = 30000\n[arena]\ntime_limit_ticks = %d\n' "$match_ticks" >short.toml
  start_server "${options[@]}"
  await is_over
  await metric_is mastaba_database_waiting_writes '== 0'
  await is_delivered
  expect_profiles_to_agree_with_results
  jq -e --slurpfile heard heard.jsonl 'INDEX(.id) as $stored | $heard | all(.signed and (.body | fromjson) == $stored[.id])
    and (group_by(.id) | all(map(.body) | unique | length == 1))' results.json >/dev/null || fail 'the webhook has heard something else'
  stop_server TERM

  rm -r data/database
  for file in data/recordings/*.mrec; do
    mastaba replay verify --json "$file" >>verified.jsonl || fail "$file does not verify"
  done
  jq -e --slurpfile files verified.jsonl '(map(.id) | sort) == ([$files[].matches[].id] | unique)' results.json >/dev/null ||
    fail 'the recorded matches and the results are not the same'
  jq -r --slurpfile heard heard.jsonl '"\(length) results, \(map(.players[].figures.kills) | add) kills in them, \($heard | length) posts"' results.json
}

test_results_wait_for_a_receiver_that_fails_and_reach_it_over_https_after_a_restart() {
  openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key.pem -out certificate.pem -days 1 \
    -subj /CN=test -addext subjectAltName=IP:127.0.0.1 2>openssl.log
  write_short_matches 20
  start_receiver key.pem certificate.pem
  local options=(--tuning short.toml --webhook "https://127.0.0.1:$receiver_port/hidden" --webhook-secret "$secret")
  start_server "${options[@]}" --bots 2
  await metric_is 'mastaba_webhook_backlog{receiver="webhook"}' '>= 2'
  await_text server.log 'results wait for the webhook.*certificate'
  [[ ! -s heard.jsonl ]] || fail 'a certificate that nobody vouches for was trusted'
  if grep -q hidden server.log; then fail 'the URL is in the log'; fi
  kill_server

  echo hang >status
  options+=(--webhook-ca-file certificate.pem)
  start_server "${options[@]}" --bots 2
  await_text heard.jsonl hang
  await metric_is mastaba_results_total '>= 2'
  stop_server TERM

  echo 500 >status
  start_server "${options[@]}"
  await_text heard.jsonl '"500"'
  rm status
  await metric_is 'mastaba_webhook_backlog{receiver="webhook"}' '== 0'
  fetch_results
  jq -e --slurpfile heard heard.jsonl 'length >= 4 and map(.id) - ($heard | map(select(.signed and .status == "204").id)) == []' \
    results.json >/dev/null || fail 'a result has not been delivered'
}

test_a_backup_and_a_plain_copy_each_restore() {
  write_short_matches 20
  start_server --tuning short.toml --bots 2
  await metric_is mastaba_results_total '>= 2'
  expect_status 0 ctl ban --address 198.51.100.7
  expect_status 0 ctl backup 'Sunday night.db'
  expect_error 2 'is there already' ctl backup 'Sunday night.db'
  [[ $(stat -c %a 'Sunday night.db') == 600 ]] || fail 'others can read the backup'
  cp -r data copy
  stop_server TERM
  expect_restored() {
    start_server
    expect_status 0 ctl --json results
    expect_json '.results | length >= 2'
    expect_status 0 ctl --json bans
    expect_json '.bans[0].address == "198.51.100.7"'
    stop_server TERM
  }
  rm data/database/*
  mv 'Sunday night.db' data/database
  expect_restored
  rm -r data
  mv copy data
  expect_restored
  head -c 4096 /dev/zero | dd of="$(ls data/database/*.db)" conv=notrunc status=none
  expect_refused_start 'restore a backup'
}

# strace kills the server at each of the calls that change a file, one after another, until one start gets through.
test_the_first_releases_folder_migrates_whole_wherever_the_start_is_killed() {
  local calls=fsync,fdatasync,rename,renameat,renameat2,unlink,unlinkat,ftruncate call when kills=0
  strace -o /dev/null true 2>/dev/null || exit 77
  for call in ${calls//,/ } pwrite64; do
    for ((when = 1; ; when += when < 12 ? 1 : 7)); do
      rm -rf data first.txt
      cp -r "$repository/tests/e2e/fixtures/data-1" data
      printf '\n4102444800 %032d %064d' 7 1 >data/used-tokens
      # The bad HTTP address ends a start that has got through.
      ASAN_OPTIONS=detect_leaks=0 strace -f -o /dev/null -e "trace=?$call" -e "inject=?$call:signal=KILL:when=$when" \
        mastaba-server --bind 127.0.0.1 --port 0 --data-dir data --seed 1 --http no:port >first.txt 2>&1 || true
      if grep -q 'no:port' first.txt; then break; fi
      kills=$((kills + 1))
      seed=1 start_server
      expect_status 0 ctl --json rooms
      expect_json '[.rooms[] | [.name, .map, .max_players, .bots]] | sort == [["duel", "crypt", 2, 1], ["main", "arena", 7, 0]]'
      stop_server TERM
      sqlite3 data/database/*.db 'SELECT kind, address, player FROM sanctions ORDER BY kind; SELECT count(*) FROM used_tokens' >out
      [[ $(xargs <out) == 'ban|198.51.100.0/24| mute||0123456789abcdef0123456789abcdef 1' ]] || fail "it is not whole after $call $when"
      [[ $(ls data/imported) == $'bans.json\nrooms.json\nused-tokens' && ! -e data/rooms.json ]] || fail 'the originals are not aside'
    done
  done
  echo "killed at $kills moments"
  ((kills >= 15)) || fail 'the start was hardly ever killed'
}

"$2"
