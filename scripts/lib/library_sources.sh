# shellcheck shell=bash
# Debian's sources of the libraries, for the builds that cannot use its compiled ones. They are kept in the user's cache.

build_cache=${XDG_CACHE_HOME:-$HOME/.cache}/mastaba-build
library_sources=$build_cache/sources
declare -A source_packages=(
  [browser]="imgui libogg libpng1.6 libsdl2 libsdl2-image libsdl2-mixer libsodium libvorbis libzstd pugixml zlib"
  [linux]="enet harfbuzz libsdl2 libsdl2-image libsdl2-mixer libsdl2-ttf"
)
source_packages[windows]="${source_packages[browser]} enet freetype harfbuzz icu libsdl2-ttf sqlite3"

# apt_with SOURCE-LIST ARGUMENT... runs apt-get on lists of our own, so the system's stay as they are.
apt_with() {
  apt-get -qq -o "Dir::Etc::SourceList=$1" -o Dir::Etc::SourceParts=/dev/null -o "Dir::State::Lists=$build_cache/apt/lists" \
    -o "Dir::Cache=$build_cache/apt" -o "APT::Sandbox::User=$(id -un)" "${@:2}"
}

# unpack_from LIST PACKAGE
unpack_from() {
  local folder=$build_cache/apt/$2
  mkdir -p "$folder"
  (cd "$folder" && apt_with "$1" source "$2" >/dev/null 2>&1) && mv "$folder"/*/ "$library_sources/$2"
}

# unpack_source PACKAGE tries each repository in turn, since a mirror may list files that it lacks.
unpack_source() {
  local list apt=$build_cache/apt
  for list in "$apt"/repository.*; do
    if unpack_from "$list" "$1"; then return; fi
  done
  # apt has checked what did arrive.
  if compgen -G "$apt/$1/*.orig.tar.[gx]z" >/dev/null; then
    echo "The distribution's patches for $1 cannot be had, so its original source is used." >&2
    mkdir "$apt/$1/unpacked"
    tar --extract --strip-components 1 --directory "$apt/$1/unpacked" --file "$apt/$1"/*.orig.tar.[gx]z
    mv "$apt/$1/unpacked" "$library_sources/$1"
    return
  fi
  sed -n 's/ bookworm / trixie /p' "$apt/sources.list" >"$apt/next.list"
  apt_with "$apt/next.list" -o APT::Get::List-Cleanup=0 update >&2
  unpack_from "$apt/next.list" "$1" || fail "could not fetch the source of $1"
  echo "Debian 12's source of $1 cannot be had, so Debian 13's is used." >&2
}

# Prints the installed versions of what is built from a source package. They change when the system gets a fix.
installed_versions_of() {
  dpkg-query --show --showformat '${source:Package} ${source:Version}\n' 2>/dev/null | grep "^$1 " | sort -u || true
}

# A source that someone has unpacked by hand has no note, and stays.
is_outdated() {
  local note=$library_sources/$1.versions
  [[ -f $note && $(<"$note") != "$(installed_versions_of "$1")" ]]
}

# fetch_library_sources browser|linux|windows
fetch_library_sources() {
  local package missing=() apt=$build_cache/apt
  for package in ${source_packages[$1]}; do
    if is_outdated "$package"; then rm -rf "${library_sources:?}/$package"; fi
    [[ -d $library_sources/$package ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  has_apt || fail "this build's libraries come from Debian's source packages, which needs apt. Or unpack each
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
  for package in "${missing[@]}"; do
    unpack_source "$package"
    # Their dates may be earlier than what was compiled from the last version.
    find "$library_sources/$package" -regex '.*\.\(c\|cc\|cpp\|h\|hh\)' -exec touch --no-create {} +
    installed_versions_of "$package" >"$library_sources/$package.versions"
  done
  rm -rf "$apt"
}
