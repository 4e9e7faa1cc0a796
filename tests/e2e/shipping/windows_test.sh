#!/usr/bin/env bash
# scripts/test-windows runs these, in a network where this machine is 10.77.0.1.
game=mastaba
source "$(dirname "$0")/../example/common.sh"
source "$repository/tests/e2e/shipping/wine.sh"

version=$(mastaba --version)
zip=$build/packages/mastaba-${version##* }-windows-x86_64.zip

user_folder() {
  echo wine/drive_c/users/*/AppData/"$1"/mastaba
}

has_chat() {
  mastaba ctl --http "$(grep -oP 'dashboard is at http://\K[^/]+' server.log)" chat | grep -F "$1"
}

test_the_zip_needs_only_windows() {
  local program library
  unzip -q -j "$zip"
  expect_same 'the files' "$(LC_ALL=C && echo *)" 'licenses.txt mastaba-bots.exe mastaba-client.exe mastaba.exe'
  for program in *.exe; do
    x86_64-w64-mingw32-objdump --private-headers "$program" | sed -n 's/.*DLL Name: //p' >out
    expect_text out KERNEL32
    if grep -viE '^(advapi32|dwrite|gdi32|imm32|iphlpapi|kernel32|msvcrt|ole(aut)?32|setupapi|shell32|user32|version|winmm|ws2_32)\.dll' out; then
      fail "$program needs another DLL"
    fi
    wrestool --list "$program" >out
    expect_text out type=group_icon
  done
  for library in Mastaba enet freetype harfbuzz icu imgui libsdl2 libsodium libvorbis libzstd sqlite3 libasio-dev \
    fonts-dejavu-core mingw-w64-x86-64-dev /usr/share/common-licenses/Apache-2.0; do
    expect_text licenses.txt "== $library =="
  done
}

test_the_client_joins_a_linux_server_and_plays() {
  start_screen
  unpack_under_wine "$zip"
  start_game --endless --map arena
  on_windows mastaba-client --connect "127.0.0.1:$port" --name 'Zoë 墓' --screenshot "$(windows_path 'écran 墓.png')" >client.log 2>&1 &
  local client=$!
  focus_window Tomb
  await_world '.player.name == "Zoë 墓"'
  await_world '.input.stick_x < 0 and .velocity.px_per_tick.x < 0' xdotool keyup Left keydown Left
  xdotool keyup Left
  await_world '.input.stick_x > 0 and .velocity.px_per_tick.x > 0' xdotool keyup Right keydown Right
  xdotool keyup Right key Return sleep 1 type $'from afar\r'
  await has_chat 'from afar'
  xdotool key alt+F4
  wait "$client" || fail "the client ended with $?"
  [[ -s $(user_folder Roaming)/player.key && -s 'écran 墓.png' ]] || fail 'it has not kept its files where they belong'
  if [[ -n ${MASTABA_SCREENSHOTS:-} ]]; then cp écran*.png "$MASTABA_SCREENSHOTS/windows.png"; fi

  expect_status 0 on_windows mastaba-bots --connect "127.0.0.1:$port" --count 3 --seconds 2 --seed "$seed" --json
  expect_json '.connected_at_end == 3 and .decode_errors == 0'
  stop_server TERM
}

test_the_client_hosts_from_its_menu_for_linux_bots() {
  start_screen
  unpack_under_wine "$zip"
  on_windows mastaba-client --name Host >client.log 2>&1 &
  local client=$! recording
  focus_window Tomb
  sleep 2
  xdotool key --delay 400 Down Down Return Return
  await_text client.log 'hosting on port 27600'
  # Two of the machine's addresses, since each gets a socket of its own.
  mastaba-bots --connect 127.0.0.1 --name near --count 2 --seconds 8 --seed "$seed" --json >near.json &
  local near=$!
  sleep 1
  xdotool key Return # Get ready
  expect_status 0 mastaba-bots --connect 10.77.0.1 --name far --count 2 --seconds 7 --seed "$seed" --json
  expect_json '.connected_at_end == 2 and .decode_errors == 0'
  wait "$near" || fail "the bots on loopback ended with $?"
  xdotool key --delay 400 Escape Up Return Up Up Up Return
  wait "$client" || fail "the client ended with $?"
  recording=$(find "$(user_folder Local)" -name '*.mrec' | sort | tail -n 1)
  expect_status 0 mastaba replay verify "$recording" --json
  expect_json '.verified and .ticks > 300'
}

test_the_tool_verifies_a_linux_recording_and_controls_a_server() {
  unpack_under_wine "$zip"
  local hash
  expect_status 0 mastaba simulate --map temple --bots 6 --ticks 1800 --seed "$seed" --record 'partie 墓 🏺.mrec' --json
  hash=$(jq -e .hash out)
  expect_status 0 on_windows mastaba replay verify "$(windows_path partie*.mrec)" --json
  expect_json '.verified and .ticks == 1800'
  cp -r "$repository/games/tomb/maps" 'cartes 墓'
  expect_status 0 on_windows mastaba simulate --map 'cartes 墓\temple.tmx' --bots 6 --ticks 1800 --seed "$seed" --json
  expect_json ".hash == $hash"
  expect_error 2 'cannot read absent 墓.mrec' on_windows mastaba replay verify 'absent 墓.mrec'

  expect_status 0 on_windows mastaba token key 'clé 墓' --json
  hash=$(jq -e .token_key out)
  expect_status 0 mastaba token key 'clé 墓' --json
  expect_json ".token_key == $hash"

  start_server --map arena
  expect_status 0 on_windows mastaba ctl --http "$http" --data-dir data rooms --json
  expect_json '.rooms[0].name == "main"'
  stop_server TERM
}

"$2"
