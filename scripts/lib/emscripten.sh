# shellcheck shell=bash
# Emscripten, which is kept in the user's cache.

source "${root:?}/scripts/lib/shipping_build.sh"

has_emscripten_4() { [[ $(emcc -dumpversion 2>/dev/null) =~ ^([4-9]|[1-9][0-9])\. ]]; }

# Puts emcc on the PATH.
find_emscripten() {
  if has_emscripten_4; then return; fi
  if [[ ! -f $build_cache/emscripten/complete ]]; then
    command -v micromamba >/dev/null || fail "the browser client needs Emscripten 4 or later. Install it with emsdk and put
emcc on the PATH, or install micromamba, and this script will fetch it from conda-forge."
    echo "Installing Emscripten in $build_cache, which takes 2 GB." >&2
    micromamba create --yes --quiet --prefix "$build_cache/emscripten" --channel conda-forge emscripten=4.0.9 >&2
    # That package asks for a Binaryen that cannot read what its compiler writes.
    micromamba create --yes --quiet --prefix "$build_cache/binaryen" --channel conda-forge binaryen=121 >&2
    touch "$build_cache/emscripten/complete"
  fi
  export PATH=$build_cache/emscripten/bin:$PATH EM_BINARYEN_ROOT=$build_cache/binaryen
}

# configure_for_browsers GAME-FOLDER... moves `build` to the folder wasm inside it.
configure_for_browsers() {
  fetch_library_sources browser
  find_emscripten
  configure_shipping wasm "$(IFS=';' && echo "$*")" emcmake cmake
}
