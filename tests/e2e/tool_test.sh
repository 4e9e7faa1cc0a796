#!/usr/bin/env bash
source "$(dirname "$0")/common.sh"

hash_of() {
  mastaba simulate --bots 4 --ticks 900 --json "$@" | jq -er .hash
}

test_every_program_has_help_and_version_and_names_an_unknown_flag() {
  local program
  for program in mastaba mastaba-server mastaba-bots; do
    expect_status 0 "$program" --help
    expect_text out --version
    expect_status 0 "$program" --version
    expect_text out "$program "
    expect_error 2 --nonsense "$program" --nonsense
  done
}

test_a_seed_decides_the_hash() {
  local first again other
  first=$(hash_of --seed "$seed")
  again=$(hash_of --seed "$seed")
  other=$(hash_of --seed $((seed + 1)))
  [[ $first == "$again" && $first != "$other" ]] || fail "hashes: $first $again $other"
}

test_a_simulation_stops_at_game_over() {
  echo 'arena.score_limit = 2' >short.toml
  expect_status 0 mastaba simulate --bots 6 --ticks 36000 --tuning short.toml --seed "$seed" --json
  expect_json '.phase == "GameOver" and .ticks < 36000 and .events.died >= 2 and (.states_seen | index("Dead"))'
}

test_files_give_the_same_match_however_they_were_saved() {
  local folder='mes cartes/été' file clean saved untuned
  mkdir -p "$folder"
  cp "$repository"/games/tomb/maps/{arena.tmx,tomb.tsx} .
  printf '[move]\nrun_px_per_tick = 3\n' >fast.toml
  for file in arena.tmx tomb.tsx fast.toml; do
    { printf '\xEF\xBB\xBF' && sed 's/$/\r/' "$file"; } >"$folder/$file"
  done
  clean=$(hash_of --map arena.tmx --tuning fast.toml)
  saved=$(hash_of --map "$folder/arena.tmx" --tuning "$folder/fast.toml")
  untuned=$(hash_of --map arena.tmx)
  [[ $clean == "$saved" && $clean != "$untuned" ]] || fail "hashes: $clean $saved $untuned"
}

test_map_check_names_each_problem_and_its_tile() {
  cat >bad.tmx <<'END'
<map orientation="orthogonal" width="3" height="3" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="t" tilewidth="16" tileheight="16"><tile id="0" type="SOLID"/><tile id="1" type="soild"/></tileset>
 <layer name="walls" width="3" height="3"><data encoding="csv">0,0,2,0,1,0,1,1,1</data></layer>
 <objectgroup><object id="1" type="Spawn" x="24" y="32"/><object id="2" type="dragon" x="8" y="16"/></objectgroup>
</map>
END
  expect_status 1 mastaba map check bad.tmx --mode raid --json
  expect_json '.problems | length == 4'
  expect_text out 'the spawn at tile (1, 1) is inside a wall'
  expect_text out 'the object at tile (0, 0) has the unknown class \"dragon\"'
  expect_text out 'tile (2, 0) has the unknown class \"soild\"'
  expect_text out 'the map has no exit'
  expect_error 2 'inside a wall' mastaba simulate --map bad.tmx
  expect_status 0 mastaba map info bad.tmx --json
  expect_json '. == {width: 3, height: 3, tile_w: 16, tile_h: 16, cells: 5, objects: 2}'
}

test_inspect_and_diff_find_entities_and_name_what_they_cannot() {
  local id
  expect_status 0 mastaba simulate --bots 2 --ticks 600 --seed "$seed" --record match.mrec
  expect_status 0 mastaba inspect match.mrec --json
  id=$(jq -r 'first(.entities[] | select(.components.player)) | .id' out)
  expect_status 0 mastaba inspect match.mrec --entity "$id" --json
  expect_json ".entities | length == 1 and .[0].id == \"$id\""
  expect_error 2 'there is no entity "Nobody" from tick' mastaba inspect match.mrec --entity Nobody --from 1 --to 9
  expect_error 2 'no tick between --from and --to' mastaba inspect match.mrec --entity "$id" --from 9 --to 1
  expect_status 0 mastaba diff match.mrec match.mrec --tick 300
  expect_text out 'tick 300 against tick 300: no differences'
  expect_status 1 mastaba diff match.mrec match.mrec --tick-a 1 --tick-b 500
  expect_text out "$id position.local.x: "
}

test_a_recording_of_other_rules_is_traced_and_compared_by_its_track() {
  cp "$repository/tests/shared/record/fixtures/format-1/recording.mrec" old.mrec
  local first id
  expect_status 1 mastaba replay verify old.mrec --json
  expect_json '(.problem | contains("under other rules")) and (has("mismatch") | not)'
  first=$(jq .first_tick out)
  expect_status 0 mastaba inspect old.mrec --json
  id=$(jq -r 'first(.entities[] | select(.components.player)) | .id' out)
  expect_status 0 mastaba inspect old.mrec --entity "$id" --from "$first" --json
  expect_json '[.. | objects] | any(has("state")) and all(has("channels") | not)'
  expect_status 1 mastaba diff old.mrec old.mrec --tick-a "$first" --tick-b $((first + 100))
  expect_text out 'as the track shows them'
}

test_tuning_prints_a_file_that_it_reads_again() {
  echo 'arena.score_limit = 7' >own.toml
  expect_status 0 mastaba tuning own.toml
  expect_text out 'score_limit = 7'
  mv out whole.toml
  expect_status 0 mastaba tuning whole.toml
  cmp out whole.toml
  expect_error 2 'a subcommand is needed' mastaba
}

test_ctl_prints_results_and_leaderboards_as_tables() {
  local id
  printf '[match]\ncountdown_ticks = 6\nresults_ticks = 6000\n[arena]\ntime_limit_ticks = 60\n' >short.toml
  start_server --tuning short.toml --bots 2
  mastaba-bots --connect "$address" --name Ada --seconds 1.5 >bots.log 2>&1
  await bash -c "mastaba ctl --http http://$http/ --admin-token-file data/admin.token results | grep entrants"
  id=$(ctl results --json | jq -r '.results[0].id')
  expect_status 0 ctl results
  if grep -E 'from_save|recording' out; then fail 'the list is not short'; fi
  expect_status 0 ctl result "$id"
  expect_text out escape_seconds
  if grep figures out; then fail 'the figures are not columns'; fi
  stop_server TERM
}

"$2"
