# shellcheck shell=bash
# Emscripten, and the sources of the libraries that it compiles. Both are kept in the user's cache.

web_cache=${XDG_CACHE_HOME:-$HOME/.cache}/mastaba-build
library_sources=$web_cache/sources
source_packages=(imgui libogg libpng1.6 libsdl2 libsdl2-image libsdl2-mixer libsodium libvorbis libzstd pugixml zlib)

has_emscripten_4() { [[ $(emcc -dumpversion 2>/dev/null) =~ ^([4-9]|[1-9][0-9])\. ]]; }

# Puts emcc on the PATH.
find_emscripten() {
  if has_emscripten_4; then return; fi
  if [[ ! -f $web_cache/emscripten/complete ]]; then
    command -v micromamba >/dev/null || fail "the browser client needs Emscripten 4 or later. Install it with emsdk and put
emcc on the PATH, or install micromamba, and this script will fetch it from conda-forge."
    echo "Installing Emscripten in $web_cache, which takes 2 GB." >&2
    micromamba create --yes --quiet --prefix "$web_cache/emscripten" --channel conda-forge emscripten=4.0.9 >&2
    # That package asks for a Binaryen that cannot read what its compiler writes.
    micromamba create --yes --quiet --prefix "$web_cache/binaryen" --channel conda-forge binaryen=121 >&2
    touch "$web_cache/emscripten/complete"
  fi
  export PATH=$web_cache/emscripten/bin:$PATH EM_BINARYEN_ROOT=$web_cache/binaryen
}

# apt_with SOURCE-LIST ARGUMENT... runs apt-get on lists of our own, so the system's stay as they are.
apt_with() {
  apt-get -qq -o "Dir::Etc::SourceList=$1" -o Dir::Etc::SourceParts=/dev/null -o "Dir::State::Lists=$web_cache/apt/lists" \
    -o "Dir::Cache=$web_cache/apt" -o "APT::Sandbox::User=$(id -un)" "${@:2}"
}

# unpack_source PACKAGE tries each repository in turn, since a mirror may list files that it lacks.
unpack_source() {
  local list folder=$web_cache/apt/$1
  mkdir -p "$folder"
  for list in "$web_cache"/apt/repository.*; do
    if (cd "$folder" && apt_with "$list" source "$1" >/dev/null 2>&1); then
      mv "$folder"/*/ "$library_sources/$1"
      return
    fi
  done
  # apt has checked what did arrive.
  compgen -G "$folder/*.orig.tar.[gx]z" >/dev/null || fail "could not fetch the source of $1"
  echo "The distribution's patches for $1 cannot be had, so its original source is used." >&2
  mkdir "$folder/unpacked"
  tar --extract --strip-components 1 --directory "$folder/unpacked" --file "$folder"/*.orig.tar.[gx]z
  mv "$folder/unpacked" "$library_sources/$1"
}

fetch_library_sources() {
  local package missing=() apt=$web_cache/apt
  for package in "${source_packages[@]}"; do
    [[ -d $library_sources/$package ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  has_apt || fail "the browser client's libraries come from Debian's source packages, which needs apt. Or unpack each
of these into a folder of its name in $library_sources: ${missing[*]}"
  echo "Fetching the sources of ${missing[*]}." >&2
  has_package_lists || update_package_lists
  rm -rf "$apt"
  mkdir -p "$apt/lists/partial" "$library_sources"
  # shellcheck disable=SC2016  # apt fills them in
  apt-get indextargets --format '$(ORIGIN) deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Identifier: Packages' |
    sed -En 's/^(Debian|Ubuntu) //p' | sort -u >"$apt/sources.list"
  apt_with "$apt/sources.list" update >&2 || echo "Some lists of sources could not be fetched." >&2
  # Security fixes come first.
  { grep -- -security "$apt/sources.list" || true; grep -v -- -security "$apt/sources.list"; } |
    split --lines 1 --additional-suffix .list - "$apt/repository."
  for package in "${missing[@]}"; do unpack_source "$package"; done
  rm -rf "$apt"
}

# configure_for_browsers GAME-FOLDER... moves `build` to build/wasm. All games share the engine's objects there.
configure_for_browsers() {
  local IFS=';' werror=OFF
  if grep -qsx 'MASTABA_WERROR:BOOL=ON' "$build/CMakeCache.txt"; then werror=ON; fi
  build+=/wasm
  emcmake cmake -S "${root:?}" -B "$build" -G Ninja --log-level=WARNING -DMASTABA_GAMES="$*" \
    -DMASTABA_LIBRARY_SOURCES="$library_sources" -DMASTABA_WERROR=$werror >&2
}
