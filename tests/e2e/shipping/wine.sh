# shellcheck shell=bash
# Runs a zip's programs under Wine, with a new Windows of their own. It needs ../example/common.sh before it.

# unpack_under_wine ZIP sets `programs` to its folder, whose path no legacy code page can spell.
unpack_under_wine() {
  export LC_ALL=C.UTF-8 WINEPREFIX=$PWD/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
  unzip -q "$1" -d 'Zoë 墓 🏺'
  programs=$(echo "$PWD"/Zoë*/*)
  trap 'wineserver --kill || true; wineserver --wait; clean_up' EXIT
  wineboot --init >wineboot.log 2>&1
}

# on_windows PROGRAM ARGUMENT...
on_windows() {
  wine "$programs/$1.exe" "${@:2}"
}

# windows_path PATH
windows_path() {
  local whole
  whole=$(realpath -m "$1")
  echo "Z:${whole//\//\\}"
}

# With no window manager, a click gives a window the keys.
focus_window() {
  await xdotool search --onlyvisible --name "^$1\$"
  xdotool search --onlyvisible --name "^$1\$" windowfocus --sync
}
