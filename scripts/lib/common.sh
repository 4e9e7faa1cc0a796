# shellcheck shell=bash
# What every script starts with.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)
build=$root/build
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}

# Lets clones in different folders share ccache's results.
export CCACHE_BASEDIR=${CCACHE_BASEDIR:-$root}

source "$root/scripts/lib/packages.sh"

# fail MESSAGE [STATUS]
fail() {
  echo "$0: $1" >&2
  exit "${2:-1}"
}

# With --help among the arguments, prints the comment at the top of the script and exits.
for argument in "$@"; do
  if [[ $argument == --help || $argument == -h ]]; then
    sed -n '2,/^$/s/^# \{0,1\}//p' "$0"
    exit 0
  fi
done

# configure [NAME=VALUE...] runs CMake, unless build/ already has those settings.
configure() {
  local setting stale=false
  [[ -f $build/build.ninja ]] || stale=true
  for setting in "$@"; do
    grep -qsx "${setting%%=*}:[A-Z]*=${setting#*=}" "$build/CMakeCache.txt" || stale=true
  done
  if $stale; then cmake -S "$root" -B "$build" -G Ninja --log-level=WARNING "${@/#/-D}"; fi
}

# Configures for the programs alone, but leaves the tests on where they were asked for before.
configure_programs() {
  if [[ -f $build/build.ninja ]]; then configure "$@"; else configure MASTABA_TESTS=OFF "$@"; fi
}

# configure_sanitized address|thread|fuzz moves `build` to that folder inside it.
configure_sanitized() {
  build+=/$1
  CXX=clang++-$(llvm_version) LDFLAGS=-fuse-ld=mold configure MASTABA_SANITIZER="$1"
}

# compile [TARGET...]
compile() {
  ninja -C "$build" -j "$jobs" "$@"
}

# run_suite FILE "FUNCTION..." WRAPPER... runs those tests of a shell suite, or else all, each through the wrapper.
run_suite() {
  local test
  for test in ${2:-$(grep -oP '^test_\w+(?=\(\))' "$1")}; do
    "${@:3}" bash "$1" "$build/bin" "$test" || fail "$test has failed"
    echo "$test has passed."
  done
}

# run_tests [CTEST-OPTION...]
run_tests() {
  ctest --test-dir "$build" --parallel "$jobs" --output-on-failure --no-tests=error "$@"
}
