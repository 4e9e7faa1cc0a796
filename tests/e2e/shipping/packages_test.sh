#!/usr/bin/env bash
# scripts/check-shipping runs these, each with mounts of its own. BARE_DEBIAN has only a display's libraries.
build_cache=${XDG_CACHE_HOME:-$HOME/.cache}
game=racer
source "$(dirname "$0")/../example/common.sh"
source "$repository/tests/e2e/shipping/wine.sh"
export MASTABA_LAN=127.0.0.1

# package OPTION [GAME-FOLDER] sets `package`.
package() {
  XDG_CACHE_HOME=$build_cache expect_status 0 "$repository/scripts/package" "$@"
  package=$(sed -n 's/^The package is //p' out)
}

# expect_match BOTS-PROGRAM... holds for the server that start_game has started.
expect_match() {
  expect_status 0 "$@" --connect "127.0.0.1:$port" --count 4 --seconds 5 --seed "$seed" --json
  expect_json '.connected_at_end == 4 and .decode_errors == 0 and .moving_share > 0.1'
}

# Puts the programs of the archive `package` on the PATH, each of which then runs in the bare Debian.
unpack_in_bare_debian() {
  local program
  mount --types proc proc "$BARE_DEBIAN/proc"
  mount --bind --mkdir "$scratch" "$BARE_DEBIAN$scratch"
  mkdir 'my game' bare
  tar --extract --file "$package" --strip-components 1 --directory 'my game'
  readelf --dynamic "my game/$game-client" | grep -oP 'NEEDED.*\[\K[^]]+' >out
  if grep -vE '^(libc|libm|ld-linux.*)\.so' out; then fail 'the client needs more than the C library'; fi
  expect_text 'my game/licenses.txt' '== libsdl2 =='
  expect_text 'my game/lib/licenses/libpq5' PostgreSQL
  for program in "$game"{,-server,-bots,-client}; do
    printf '#!/bin/sh\nexec chroot %s env --chdir %s "my game/%s" "$@"\n' "$BARE_DEBIAN" "$scratch" "$program" |
      install /dev/stdin "bare/$program"
  done
  PATH=$scratch/bare:$PATH
}

# play_the_archive TITLE FILTER: the filter holds for a player who is pushed to the left.
play_the_archive() {
  unpack_in_bare_debian
  start_screen
  start_game --endless
  expect_match "$game-bots"
  "$game-client" --connect "127.0.0.1:$port" --name Zoë --screenshot shot.png >client.log 2>&1 &
  local client=$!
  focus_window "$1"
  await_world ".player.name == \"Zoë\" and $2" xdotool keyup Left keydown Left
  kill "$client"
  wait "$client" || fail "the client ended with $?"
  stop_server TERM
  expect_status 0 "$game" replay verify "$(printf '%s\n' share/"$game"/server/recordings/*.mrec | tail -n 1)"
  if [[ -n ${MASTABA_SCREENSHOTS:-} ]]; then cp shot.png "$MASTABA_SCREENSHOTS/$game-linux.png"; fi
}

test_tombs_archive_plays_in_a_bare_debian() {
  game=mastaba
  package --linux
  play_the_archive Tomb '.input.stick_x < 0 and .velocity.px_per_tick.x < 0'
}

test_a_new_games_archive_plays_in_a_bare_debian() {
  expect_status 0 mastaba new racer
  echo 'namespace { [[maybe_unused]] constexpr int in_both = 1; }' | tee --append racer/rules.cpp >>racer/bot.cpp
  package --linux racer
  play_the_archive Racer '.input.run.x < 0'
}

test_a_new_games_zip_plays_under_wine() {
  expect_status 0 mastaba new racer
  package --windows racer
  start_screen
  unpack_under_wine "$package"
  expect_status 0 on_windows racer-client --map field --name Zoë --seconds 5
  expect_status 0 on_windows racer simulate --bots 4 --ticks 20000 --seed "$seed" --record match.mrec --json
  expect_json '.ticks < 20000'
  expect_status 0 on_windows racer replay verify match.mrec
}

test_a_new_games_image_serves_a_match_and_its_page() {
  local buildah=(buildah --root "$scratch/storage" --storage-driver vfs) container files
  expect_status 0 mastaba new racer
  package --docker racer
  container=$("${buildah[@]}" from --quiet "docker-archive:$package")
  expect_status 0 "${buildah[@]}" inspect "$container"
  expect_json '.Docker.config | .User == "10001:10001" and .Entrypoint == ["racer-server"] and .Healthcheck.Test[1] == "racer"'
  files=$("${buildah[@]}" mount "$container")
  expect_text "$files/usr/share/doc/racer/licenses.txt" '== libsodium-dev =='

  "${buildah[@]}" run --isolation chroot "$container" -- racer-server --bind 127.0.0.1 --port 0 --bots 2 >server.log 2>&1 &
  await_text server.log 'listening on'
  port=$(grep -oP -m 1 'listening on [0-9.]+:\K[0-9]+' server.log)
  server=$(ss --udp --listening --numeric --processes "sport = $port" | grep -oP -m 1 'pid=\K[0-9]+')
  expect_same "the server's user" "$(stat --format %u "/proc/$server")" 10001
  expect_match "${buildah[@]}" run --isolation chroot "$container" -- racer-bots
  expect_status 0 curl --fail --silent --noproxy '*' "$(grep -oP 'browsers play at \K\S+/' server.log)"
  expect_text out racer-client
  kill "$server"
  wait $! || fail "the server ended with $?"
}

"$2"
