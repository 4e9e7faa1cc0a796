# shellcheck shell=bash
# The Debian 12 packages that each job needs, and how the missing ones are installed.

declare -A package_groups=(
  [build]="g++ cmake ninja-build pkgconf ccache flatbuffers-compiler libflatbuffers-dev libenet-dev libasio-dev
    libspdlog-dev libfmt-dev libcli11-dev libtomlplusplus-dev nlohmann-json3-dev libpugixml-dev libsodium-dev
    libxxhash-dev libzstd-dev zlib1g-dev libicu-dev libcpp-httplib-dev prometheus-cpp-dev"
  [client]="libsdl2-dev libsdl2-image-dev libsdl2-mixer-dev libsdl2-ttf-dev libimgui-dev libfontconfig-dev fonts-dejavu-core"
  [test]="libgtest-dev libgmock-dev libbenchmark-dev librapidcheck-dev xvfb xauth xdotool jq curl openssl chromium git netbase"
  [deploy]="yq docker-compose systemd procps dpkg-dev file man-db desktop-file-utils"
  [sanitize]="clang-16 libclang-rt-16-dev llvm-16 mold"
  [package]="dpkg-dev file"
  [clean_root]="debootstrap lintian"
  [node]="nodejs npm"
  [lint]="clang-format-16 clang-tidy-16 shellcheck jq"
)

is_debian_12() {
  grep -qx 'ID=debian' /etc/os-release 2>/dev/null && grep -qx 'VERSION_ID="12"' /etc/os-release
}

# Prints those of the packages in the arguments that dpkg does not have; without dpkg, all of them.
missing_packages() {
  local installed package
  installed=$(dpkg-query --show --showformat '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package in "$@"; do
    grep -qxF "installed $package" <<<"$installed" || echo "$package"
  done
}

# install_packages GROUP...
install_packages() {
  local group wanted=() missing apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300)
  for group in "$@"; do
    read -r -d '' -a missing <<<"${package_groups[$group]}" || true
    wanted+=("${missing[@]}")
  done
  read -r -d '' -a missing <<<"$(missing_packages "${wanted[@]}" | sort -u)" || true
  ((${#missing[@]} > 0)) || return 0

  if ! is_debian_12; then
    # They may be there under other names, so let CMake be the judge.
    echo "This is not Debian 12, so nothing is installed. These packages, or their equivalents, are needed:" >&2
    echo "  ${missing[*]}" >&2
    return 0
  fi
  if ((EUID != 0)); then
    command -v sudo >/dev/null ||
      fail "packages are missing. As root, run: apt-get install --no-install-recommends ${missing[*]}"
    apt=(sudo "${apt[@]}")
  fi
  echo "Installing ${missing[*]}" >&2
  "${apt[@]}" update >&2 || echo "Some package lists could not be updated; going on with those at hand." >&2
  "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" >&2 || fail "could not install ${missing[*]}"
}

# install_node_packages FOLDER installs what the folder's package-lock.json lists. A Node.js on the PATH will do.
install_node_packages() {
  command -v npm >/dev/null || install_packages node
  [[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] ||
    (cd "$1" && npm ci --no-audit --no-fund >&2) || fail "could not install the packages in package-lock.json"
}

# unpack_package NAME puts a package's files in build/unpacked, since installing it would start its service.
unpack_package() {
  # shellcheck disable=SC2154  # common.sh sets it
  local folder=$build/unpacked
  if command -v "$1" >/dev/null || [[ -x $folder/usr/bin/$1 ]]; then return; fi
  if ! is_debian_12; then
    echo "This is not Debian 12, so install $1 yourself: some tests need it." >&2
    return
  fi
  mkdir -p "$folder"
  (cd "$folder" && apt-get -q download "$1" >&2 && dpkg-deb --extract "$1"_*.deb . && rm "$1"_*.deb) ||
    fail "could not fetch $1; run apt-get update and try again"
}
