# shellcheck shell=bash
# What the tests of the examples share. `game` names the example.
: "${game:?}"
source "$(dirname "${BASH_SOURCE[0]}")/../packaging/common.sh"

# start_game [SERVER-OPTION...] sets `server` to its process, and `port` to where it listens.
start_game() {
  rm -f server.log
  "$game-server" --bind 127.0.0.1 --port "${port:-0}" --seed "$seed" "$@" >server.log 2>&1 &
  server=$!
  await_text server.log 'listening on'
  port=$(grep -oP 'listening on [0-9.]+:\K[0-9]+' server.log | head -n 1)
}

# Leaves the last world of the newest recording in the file out.
inspect_game() {
  expect_status 0 "$game" inspect "$(printf '%s\n' share/"$game"/server/recordings/*.mrec | tail -n 1)" --json
}

expect_verified_recordings() {
  local file
  for file in share/"$game"/server/recordings/*.mrec; do
    expect_status 0 "$game" replay verify "$file" --json
    expect_json '.verified and .ticks > 0'
  done
}

# await_world FILTER [COMMAND...] waits until the filter holds for the components of some entity, and runs the
# command before each look. The filter may use $tick, the world's.
await_world() {
  local attempt
  for ((attempt = 0; attempt < 300; attempt++)); do
    "${@:2}"
    sleep 0.2
    # A room has no recording until someone plays in it.
    compgen -G "share/$game/server/recordings/*.mrec" >/dev/null || continue
    inspect_game
    if jq -e ".tick as \$tick | any(.. | .components? // empty; $1)" out >/dev/null; then return; fi
  done
  fail "no entity ever had: $1"
}

# Sets `screen` to the process of a new display, for the clients that follow.
start_screen() {
  Xvfb -displayfd 3 -screen 0 1280x720x24 -nolisten tcp 3>display 2>xvfb.log &
  screen=$!
  export screen
  await_text display '[0-9]'
  DISPLAY=:$(<display)
  export DISPLAY SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0 SDL_AUDIODRIVER=dummy
}

# expect_true_quotes PAGE FILE... holds each of the page's blocks of code to be a part of the files.
# shellcheck disable=SC2016  # the backquotes are Markdown
expect_true_quotes() {
  local source block='' line quoted=0
  source=$(cat "${@:2}")
  while IFS= read -r line; do
    if [[ $line == '```' ]]; then
      [[ $source == *"${block%$'\n'}"* ]] || fail "the example lacks: $block"
      block=
      quoted=$((quoted + 1))
    elif [[ $line != '```'* ]]; then
      block+=$line$'\n'
    fi
  done < <(sed -n '/^```\(cpp\|cmake\|xml\)$/,/^```$/p' "$repository/docs/$1")
  ((quoted > 0)) || fail "the guide quotes nothing"
}
