# shellcheck shell=bash
# The builds that hold both the engine and a game, and compile their libraries too: see cmake/shipping.

source "${root:?}/scripts/lib/library_sources.sh"

# choose_game [FOLDER] sets `game`, by default to Tomb, and `game_build` to the folder where its results go.
# A game's own targets name that folder in MASTABA_GAME_BUILD, and then the work is done inside it too.
choose_game() {
  (($# <= 1)) || fail "give at most one folder" 2
  game=$root/games/tomb
  game_build=$build
  (($# == 1)) || return 0
  [[ -f $1/CMakeLists.txt ]] || fail "$1 holds no CMakeLists.txt" 2
  game=$(realpath "$1")
  game_build=${MASTABA_GAME_BUILD:-$game/build}
  [[ -n ${MASTABA_GAME_BUILD:-} ]] || return 0
  build=$game_build/mastaba-shipping
  # A later engine's files may bear earlier dates than what was compiled from the last one.
  local hash
  hash=$(cd "$root" && find bots client cmake include schemas server shared -type f -print0 | sort -z | xargs -0 sha1sum | sha1sum)
  if ! grep -qsxF "$hash" "$build/engine.txt"; then
    rm -rf "$build"
    mkdir -p "$build"
    echo "$hash" >"$build/engine.txt"
  fi
}

# configure_shipping FOLDER GAMES CMAKE... moves `build` to that folder inside it, where all games share the engine's
# objects. It sets `program`, `version` and `documents` to those of the first game.
configure_shipping() {
  local facts werror=OFF
  if grep -qsx 'MASTABA_WERROR:BOOL=ON' "$build/CMakeCache.txt"; then werror=ON; fi
  build+=/$1
  "${@:3}" -S "$root" -B "$build" -G Ninja --log-level=WARNING -Wno-deprecated -DMASTABA_GAMES="$2" \
    -DMASTABA_LIBRARY_SOURCES="$library_sources" -DMASTABA_WERROR=$werror >&2
  mapfile -t facts <"$build/game.txt"
  # shellcheck disable=SC2034  # the callers use them
  program=${facts[0]} version=${facts[1]} documents=("${facts[@]:2}")
}

has_client() {
  ninja -C "$build" -t query "$program-client" >/dev/null 2>&1
}
