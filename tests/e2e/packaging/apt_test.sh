#!/usr/bin/env bash
# How the scripts install packages, against stand-ins for apt, dpkg and sudo. The files `installed` and `mirror` name what
# the system has and what its mirror has, `lists` is the mirror as of the last update, and `calls` records the rest.
source "$(dirname "$0")/common.sh"

# stand_in NAME writes a program from standard input.
stand_in() {
  { printf '#!/bin/bash\ncd %q\n' "$scratch" && cat; } | install /dev/stdin "bin/$1"
}

# new_system PACKAGE... has those on its mirror, no lists and nothing installed.
new_system() {
  local tool
  mkdir bin
  for tool in awk cp dirname env grep mkdir nproc rm sed sort; do ln -s "$(command -v "$tool")" bin; done
  printf '%s\n' cmake "$@" >mirror
  touch installed lists calls
  stand_in dpkg-query <<<'sed "s/^/installed /" installed'
  stand_in sudo <<<'echo sudo >>calls; exec "$@"'
  stand_in apt-cache <<'END'
if [[ $1 == madison ]]; then exec grep -xF "$2" lists; fi
for name in "${@:4}"; do
  if grep -qxF "$name" lists; then version=1.0; else version='(none)'; fi
  printf '%s:\n  Candidate: %s\n' "$name" "$version"
done
END
  stand_in apt-get <<'END'
case " $* " in
  *' update '*) echo update >>calls && cp mirror lists ;;
  *' install '*)
    echo install >>calls
    for name in "${@:5}"; do
      [[ $name == -* ]] || grep -xF "$name" lists >>installed || exit 100
    done
    ;;
  *) exit 100 ;;
esac
END
}

# run_script STATUS COMMANDS runs them as a script would, with a small group `demo`.
run_script() {
  : >calls
  expect_status "$1" env "PATH=$scratch/bin" "$BASH" -c "source ${repository@Q}/scripts/lib/common.sh
    build=$scratch/build
    package_groups[demo]='g++ browser|other-browser rare'
    $2"
}

expect_installed() {
  expect_same installed "$(sort installed | xargs)" "$*"
}

test_it_installs_what_apt_offers_and_names_the_rest() {
  new_system g++ other-browser
  run_script 0 'install_packages demo'
  expect_installed g++ other-browser
  expect_text err '  rare'
  if ((EUID != 0)); then expect_text calls sudo; fi
  run_script 0 'install_packages demo'
  expect_same 'calls the second time' "$(<calls)" ''
}

test_the_lists_of_another_repository_do_not_pass_for_all() {
  new_system g++ browser rare
  echo some-editor >lists
  run_script 0 'install_packages demo'
  expect_installed browser g++ rare
}

test_either_of_two_names_will_do() {
  new_system g++ browser other-browser rare
  echo other-browser >installed
  run_script 0 'install_packages demo'
  expect_installed g++ other-browser rare
}

test_the_clang_tools_are_16_wherever_apt_has_it() {
  new_system {clang,clang-format,clang-tidy}-{16,19} jq shellcheck
  run_script 0 'install_packages lint && llvm_version'
  expect_installed clang-format-16 clang-tidy-16 jq shellcheck
  expect_text out 16
}

test_the_clang_tools_are_19_elsewhere() {
  new_system {clang,clang-format,clang-tidy}-19 jq shellcheck
  run_script 0 'install_packages lint && llvm_version'
  expect_installed clang-format-19 clang-tidy-19 jq shellcheck
  expect_text out 19
}

test_with_no_way_to_become_root_it_gives_the_command() {
  new_system g++
  run_script 1 'can_become_root() { false; }; install_packages demo'
  expect_text err 'apt-get install --no-install-recommends browser g++ rare'
  expect_same calls "$(<calls)" ''
}

test_without_apt_it_names_the_packages_and_goes_on() {
  new_system
  rm bin/{apt-get,apt-cache,dpkg-query}
  run_script 0 'install_packages demo && unpack_package prometheus'
  expect_text err 'browser|other-browser g++ rare'
  expect_text err 'prometheus cannot be had'
}

test_a_program_to_unpack_may_be_absent_but_its_download_may_not_fail() {
  new_system prometheus
  run_script 0 'unpack_package promtool'
  expect_text err 'promtool cannot be had'
  run_script 1 'unpack_package prometheus'
  expect_text err 'could not fetch prometheus'
}

"$2"
