# shellcheck shell=bash
# The packages that each job needs, and how the missing ones are installed on a system with apt.

# Of "a|b", either will do, and the first that apt offers is installed. LLVM stands for llvm_version.
declare -A package_groups=(
  [build]="g++ cmake ninja-build pkgconf|pkg-config ccache flatbuffers-compiler libflatbuffers-dev libenet-dev libasio-dev
    libfmt-dev libcli11-dev libtomlplusplus-dev nlohmann-json3-dev libpugixml-dev libsodium-dev
    libxxhash-dev libzstd-dev zlib1g-dev libicu-dev libutfcpp-dev libboost-dev|libboost1.81-dev prometheus-cpp-dev
    libsqlite3-dev libpq-dev libssl-dev libcurl4-openssl-dev|libcurl4-gnutls-dev ca-certificates"
  [client]="libsdl2-dev libsdl2-image-dev libsdl2-mixer-dev libsdl2-ttf-dev libimgui-dev libfontconfig-dev fonts-dejavu-core
    libpng-dev libogg-dev libvorbis-dev"
  [web]="dpkg-dev fonts-dejavu-core"
  [windows]="g++-mingw-w64-x86-64-posix dpkg-dev fonts-dejavu-core icoutils icu-devtools librsvg2-bin make tcl zip"
  [wine]="wine wine64 unzip"
  [linux]="dpkg-dev icu-devtools libbz2-dev"
  [image]="buildah uidmap"
  [test]="libgtest-dev libgmock-dev libbenchmark-dev librapidcheck-dev xvfb xauth xdotool jq curl openssl sqlite3 strace
    chromium|chromium-browser git netbase"
  # Compose 1 needs setuptools on Python 3.12, and Ubuntu's package does not say so.
  [deploy]="yq docker-compose|docker-compose-v2|docker-compose-plugin python3-setuptools systemd procps dpkg-dev
    file man-db desktop-file-utils"
  [sanitize]="clang-LLVM libclang-rt-LLVM-dev llvm-LLVM mold"
  [network]="iproute2 nftables"
  [postgresql_libraries]="libxml2 liblz4-1 libreadline8|libreadline8t64"
  [slow_link]="vde-switch vde-wirefilter"
  [package]="dpkg-dev file"
  [clean_root]="debootstrap debian-archive-keyring git"
  [lintian]="lintian"
  [node]="nodejs npm"
  [lint]="clang-format-LLVM clang-tidy-LLVM shellcheck jq"
)

has_apt() {
  command -v apt-get >/dev/null
}

# A new system, or a container's image, has no lists of packages until its first `apt-get update`. It may have those
# of some other repository, so ask for a package that every distribution has.
has_package_lists() {
  [[ -n $(apt-cache madison cmake 2>/dev/null) ]]
}

# Prints those of the packages in the arguments that apt can install. Pattern-Only keeps "g++" from being a regex.
offered_packages() {
  LC_ALL=C apt-cache -o APT::Cmd::Pattern-Only=true policy "$@" 2>/dev/null |
    awk '/^[^ ]/ { sub(/:.*/, ""); name = $0 } $1 == "Candidate:" && $2 != "(none)" { print name }' || true
}

# The version of clang and its tools: 16, as in CI, wherever it can be had. Debian 13 has only later ones.
llvm_version() {
  if command -v clang-16 clang-tidy-16 >/dev/null || [[ -n $(offered_packages clang-16) ]]; then echo 16; else echo 19; fi
}

# first_among LINES CHOICES prints the first of "a|b" that is one of the lines, and fails if none is.
first_among() {
  local name
  for name in ${2//|/ }; do
    if [[ $'\n'$1$'\n' == *$'\n'"$name"$'\n'* ]]; then
      echo "$name"
      return
    fi
  done
  return 1
}

# missing_packages GROUP... prints the entries that dpkg does not have; without dpkg, all of them.
missing_packages() {
  local group wanted='' installed entry
  for group in "$@"; do wanted+=" ${package_groups[$group]}"; done
  if [[ $wanted == *LLVM* ]]; then wanted=${wanted//LLVM/$(llvm_version)}; fi
  installed=$(dpkg-query --show --showformat '${db:Status-Status} ${Package}\n' 2>/dev/null | sed -n 's/^installed //p' || true)
  for entry in $wanted; do
    first_among "$installed" "$entry" >/dev/null || echo "$entry"
  done | sort -u
}

# plan_installation GROUP... sorts what is missing into the caller's arrays `installable` and `unavailable`.
plan_installation() {
  local missing offered entry name
  installable=()
  unavailable=()
  missing=$(missing_packages "$@")
  [[ -n $missing ]] || return 0
  if has_apt && ! has_package_lists; then
    for entry in $missing; do installable+=("${entry%%|*}"); done
    return
  fi
  # shellcheck disable=SC2086  # one word for each name
  offered=$(offered_packages ${missing//|/ })
  for entry in $missing; do
    name=$(first_among "$offered" "$entry" || true)
    if [[ -n $name ]]; then installable+=("$name"); else unavailable+=("$entry"); fi
  done
}

# run_apt ARGUMENT... runs apt-get as root.
run_apt() {
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300)
  if ((EUID != 0)); then apt=(sudo "${apt[@]}"); fi
  "${apt[@]}" "$@" >&2
}

can_become_root() {
  ((EUID == 0)) || command -v sudo >/dev/null
}

update_package_lists() {
  run_apt update || echo "Some package lists could not be updated; going on with those at hand." >&2
}

# install_packages GROUP...
install_packages() {
  local installable unavailable
  plan_installation "$@"
  if ((${#installable[@]} > 0)); then
    can_become_root || fail "packages are missing, and there is no sudo. As root, run:
  apt-get update && apt-get install --no-install-recommends ${installable[*]}"
    update_package_lists
    plan_installation "$@"
  fi
  if ((${#installable[@]} > 0)); then
    echo "Installing ${installable[*]}" >&2
    # --no-remove: a conflict must not cost the user a package of their own.
    run_apt install --yes --no-install-recommends --no-remove "${installable[@]}" ||
      fail "could not install ${installable[*]}"
  fi
  if ((${#unavailable[@]} > 0)); then
    # They may be there under other names, so let CMake and the tests be the judges.
    echo "These packages cannot be had through apt here. Going on, in case you have their equivalents:" >&2
    echo "  ${unavailable[*]}" >&2
  fi
}

# Installs the tools that lint and test the dashboard, in the folder `node_tools`. A Node.js on the PATH will do.
install_node_packages() {
  node_tools=${root:?}/tests/server/admin/web
  command -v npm >/dev/null || install_packages node
  [[ $node_tools/node_modules/.package-lock.json -nt $node_tools/package-lock.json ]] ||
    (cd "$node_tools" && npm ci --no-audit --no-fund >&2) || fail "could not install the packages in package-lock.json"
}

# download_package NAME FOLDER
download_package() {
  (cd "$2" && apt-get -q download "$1" >&2)
}

# unpack_package NAME puts the files of a program's package in build/unpacked, since installing it would start its service.
unpack_package() {
  # shellcheck disable=SC2154  # common.sh sets it
  local folder=$build/unpacked
  if command -v "$1" >/dev/null || [[ -x $folder/usr/bin/$1 || -d $folder/usr/share/doc/$1 ]]; then return; fi
  if has_apt && ! has_package_lists && can_become_root; then update_package_lists; fi
  if [[ -z $(offered_packages "$1") ]]; then
    echo "$1 cannot be had through apt here, so the tests that need it are skipped." >&2
    return
  fi
  mkdir -p "$folder"
  if ! download_package "$1" "$folder"; then
    # Old lists name versions that the mirror no longer has.
    if can_become_root; then update_package_lists; fi
    download_package "$1" "$folder" || fail "could not fetch $1; run apt-get update and try again"
  fi
  dpkg-deb --extract "$folder/$1"_*.deb "$folder"
  rm "$folder/$1"_*.deb
}

# Its server and its client programs go to build/unpacked, unless the system has them.
unpack_postgresql() {
  local server
  if compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null || ! has_apt; then return; fi
  install_packages postgresql_libraries
  server=$(apt-cache depends postgresql | grep -om 1 'postgresql-[0-9]*$') || fail "apt knows no package postgresql"
  unpack_package "$server"
  unpack_package "${server/-/-client-}"
}
