#!/usr/bin/env bash
source "$(dirname "$0")/../packaging/common.sh"

test_it_builds_against_the_installed_tree_and_plays_alike() {
  install_and_move
  cp -r "$repository/games/tomb" tomb
  expect_status 0 cmake -S tomb -B game -G Ninja "-DCMAKE_PREFIX_PATH=$prefix" -DCMAKE_BUILD_TYPE=None \
    -DCMAKE_UNITY_BUILD_BATCH_SIZE=0
  expect_status 0 cmake --build game --target mastaba mastaba-client
  local hash match=(simulate --map arena --bots 2 --ticks 300 --seed "$seed" --json)
  hash=$(mastaba "${match[@]}" | jq -e .hash)
  expect_same 'its hash' "$(game/mastaba "${match[@]}" | jq .hash)" "$hash"
}

test_the_engines_build_gives_it_only_the_public_headers() {
  jq -r '.[].command | select(test("CMakeFiles/tomb_(rules|client|arenas)[.]dir"))' "$build/compile_commands.json" >out
  grep -oP -- ' -I\K\S+' out | xargs realpath --relative-to "$repository" | sort -u >folders
  expect_same 'its include folders' "$(xargs <folders)" 'games include'
}

"$2"
