#!/usr/bin/env bash
source "$(dirname "$0")/common.sh"

test_installed_programs_need_no_checkout() {
  install_and_move
  if grep -rlI -e "$repository" -e first-place "$prefix" >out; then fail 'installed files name where they came from'; fi
  PATH=$prefix/bin:$PATH
  start_server --config "$prefix/share/mastaba/server.toml" --map "$prefix/share/mastaba/maps/arena.tmx"
  expect_same 'the server' "$(readlink "/proc/$server/exe")" "$(realpath "$prefix/bin/mastaba-server")"
  expect_status 0 mastaba-bots --connect "$address" --room main --count 2 --seconds 1 --seed "$seed" --json
  expect_json '.joined == 2 and .connected_at_end == 2 and .decode_errors == 0'
  stop_server TERM
  expect_status 0 mastaba replay verify "$(find data -name '*.mrec' -path '*main*' | head -n 1)"
}

test_installed_programs_are_hardened() {
  local program
  install_and_move
  for program in "$prefix"/bin/*; do
    LC_ALL=C readelf --wide --program-headers --dynamic --dyn-syms "$program" >out
    expect_text out GNU_RELRO
    grep -qE 'Flags:.* NOW .*PIE' out || fail "$program is not position-independent, or binds lazily"
    grep -qE 'GNU_STACK .* RW ' out || fail "$program has an executable stack"
  done
  # A system library's static code can bring these calls into a program, so look for them in the engine's own.
  nm --undefined-only "$prefix"/lib*/mastaba/libmastaba_host.a >out
  expect_text out __stack_chk_fail
  nm --undefined-only "$prefix"/lib*/mastaba/*.a >out
  grep -qE ' __[a-z]+_chk$' out || fail 'the engine calls none of the checked functions of _FORTIFY_SOURCE'
}

test_each_header_compiles_alone() {
  local header flags
  install_and_move
  cd "$prefix/include"
  expect_same 'include/' "$(ls)" mastaba
  diff -r mastaba "$repository/include/mastaba"
  while read -r header; do
    flags=()
    if [[ $header == mastaba/client* ]]; then read -ra flags < <(pkg-config --cflags sdl2); fi
    c++ -std=c++20 -fsyntax-only -I. "${flags[@]}" -x c++ - <<<"#include <$header>" || fail "$header needs more"
  done < <(find mastaba -type f)
}

# expect_in_manual PROGRAM [SUBCOMMAND...]: the file `page` has each line of that help, and of those below it.
expect_in_manual() {
  local help line subcommand
  help=$("$@" --help)
  while read -r line; do
    grep -qF -- "${line#Usage: }" page || fail "the manual of '$*' lacks: $line"
  done < <(grep -v ':$' <<<"$help" | tr -s ' ')
  while read -r subcommand _; do
    expect_in_manual "$@" "$subcommand"
  done < <(sed -n '/^Subcommands:/,/^$/{/^  [^ ]/p}' <<<"$help")
}

test_manual_pages_say_all_that_help_does() {
  local program
  install_and_move
  for program in mastaba-server mastaba-client mastaba-bots mastaba; do
    expect_status 0 env LC_ALL=C.UTF-8 MANWIDTH=500 man --warnings --local-file "$prefix/share/man/man1/$program.1"
    expect_same "warnings for $program" "$(<err)" ''
    tr -s ' \n' ' ' <out >page
    expect_in_manual "$program"
  done
  expect_text page 'mastaba ctl kick [OPTIONS] PLAYER'
}

"$2"
