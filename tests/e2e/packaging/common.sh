# shellcheck shell=bash
build=$(dirname "$1")
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

# Installs, and then moves the tree to `prefix`, as unpacking the tarball would. From packaging/, CMake leaves alone
# the manifest of a real install.
install_and_move() {
  expect_status 0 cmake --install "$build/packaging" --prefix first-place
  prefix="$scratch/moved here"
  mv first-place "$prefix"
}

# configure_game STATUS [CMAKE-OPTION...] configures the folder game/ anew, in game-build/.
configure_game() {
  rm -rf game-build
  expect_status "$1" env -u CMAKE_BUILD_TYPE -u CXXFLAGS cmake -S "$repository/tests/e2e/packaging/game" -B game-build -G Ninja "${@:2}"
}

# command_of TARGET PATTERN prints those of the commands that build it which match.
command_of() {
  ninja -C game-build -t commands "$1" | grep -E -- "$2"
}

# expect_same WHAT ACTUAL EXPECTED
expect_same() {
  [[ $2 == "$3" ]] || fail "$1: '$2', not '$3'"
}
