# shellcheck shell=bash
# What each script of tests starts with. It is run as: SCRIPT FOLDER-OF-PROGRAMS TEST-FUNCTION
set -euo pipefail

PATH=$1:$PATH
repository=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
export repository
seed=${MASTABA_TEST_SEED:-1}
echo "MASTABA_TEST_SEED=$seed"

# The programs must work from any folder, and touch nothing of the user's.
scratch=$(mktemp -d)
cd "$scratch"
export XDG_CONFIG_HOME=$scratch/config XDG_CACHE_HOME=$scratch/cache XDG_DATA_HOME=$scratch/share
export MASTABA_HTTP=127.0.0.1:0

# Only a program that ends by itself is checked for leaks.
clean_up() {
  local process
  for process in $(jobs -pr | tac); do
    kill "$process" 2>/dev/null || true
    wait "$process" || true
  done
  rm -rf "$scratch"
}
trap clean_up EXIT

fail() {
  echo "FAILED: $1" >&2
  tail -n 30 ./*.log out err >&2 2>/dev/null || true
  exit 1
}

# expect_status STATUS COMMAND... leaves the command's output in the files out and err.
expect_status() {
  local status=0
  "${@:2}" >out 2>err || status=$?
  ((status == $1)) || fail "'${*:2}' ended with $status, not $1"
}

# expect_text FILE TEXT
expect_text() {
  grep -qF -- "$2" "$1" || fail "$1 does not say: $2"
}

# expect_error STATUS TEXT COMMAND...
expect_error() {
  expect_status "$1" "${@:3}"
  expect_text err "$2"
}

# expect_json FILTER holds for the file out.
expect_json() {
  jq -e "$1" out >/dev/null || fail "not true of the output: $1"
}

# await COMMAND... repeats the command until it succeeds, for at most a minute.
await() {
  local deadline=$((SECONDS + 60))
  until "$@" >/dev/null 2>&1; do
    ((SECONDS < deadline)) || fail "it never came true: $*"
    sleep 0.05
  done
}

has_lines() {
  [[ $(grep -csE -- "$2" "$1") -ge $3 ]]
}

# await_count FILE PATTERN COUNT
await_count() {
  await has_lines "$@"
}

# await_text FILE PATTERN
await_text() {
  await has_lines "$@" 1
}

# start_server [OPTION...] sets `server` to its process and `address` to where it listens.
start_server() {
  rm -f server.log
  MASTABA_PORT=${port:-0} mastaba-server --bind 127.0.0.1 --data-dir data --seed "$seed" "$@" >server.log 2>&1 &
  server=$!
  await_text server.log 'listening on'
  address=$(grep -oE 'listening on [0-9.]+:[0-9]+' server.log | head -n 1 | cut -d ' ' -f 3)
  http=$(sed -n 's|.*dashboard is at http://\([0-9.:]*\)/.*|\1|p' server.log)
  export address http
}

# ctl ARGUMENT... controls that server.
ctl() {
  mastaba ctl --http "$http" --data-dir data "$@"
}

# expect_refused_start TEXT [OPTION...]
expect_refused_start() {
  expect_error 2 "$1" mastaba-server --bind 127.0.0.1 --port 0 --data-dir data "${@:2}"
}

# stop_server SIGNAL
stop_server() {
  kill "-$1" "$server"
  wait "$server" || fail "the server ended with $? on SIG$1"
}
