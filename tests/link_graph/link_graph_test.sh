#!/usr/bin/env bash
# shellcheck source=tests/e2e/common.sh
source "$(dirname "$0")/../e2e/common.sh"

# check STATUS SOURCE-FOLDER
check() {
  expect_status "$1" cmake -S "$2" -B build -G Ninja -DMASTABA_TESTS=OFF \
    "-DCMAKE_PROJECT_Mastaba_INCLUDE=$repository/tests/link_graph/Check.cmake"
}

test_it_is_the_designed_one() {
  check 0 "$repository"
}

copy_sources() {
  mkdir copy
  cp -r "$repository"/{CMakeLists.txt,LICENSE,bots,client,cmake,docs,include,packaging,schemas,server,shared,tools} copy
}

link() {
  echo "target_link_libraries($1 PRIVATE $2)" >>copy/CMakeLists.txt
}

test_each_broken_link_rule_is_named() {
  copy_sources
  link mastaba_sim mastaba_platform
  link mastaba_tomb mastaba_level
  link mastaba_server mastaba_tomb
  link mastaba_bots SDL2::SDL2
  link mastaba mastaba_client
  link mastaba_level mastaba_cli
  check 1 copy
  expect_text err 'sim depends on nothing of ours, but links mastaba_platform'
  expect_text err 'tomb depends on sim alone, but links mastaba_level'
  expect_text err 'the engine never links tomb, but mastaba_server links mastaba_tomb'
  expect_text err 'only client/ links SDL, but mastaba_bots links SDL2::SDL2'
  expect_text err 'only client/ links SDL, but mastaba links mastaba_client'
  expect_text err 'shared/level differs from its row in docs/architecture.md'
}

test_each_stray_include_is_named() {
  copy_sources
  echo '#include "tomb/tomb.hpp"' >copy/server/stray.cpp
  echo '#include "../tomb/tomb.hpp"' >copy/shared/net/stray.hpp
  echo '#include <net/session.hpp>' >copy/shared/tomb/hero/stray.hpp
  echo '#include "level/load.hpp"' >copy/include/mastaba/stray.hpp
  echo '#include <SDL2/SDL.h>' >copy/bots/stray.cpp
  echo '#include "server/host/server.hpp"' >copy/client/stray.cpp
  check 1 copy
  expect_text err 'server/stray.cpp includes tomb/tomb.hpp, but mastaba_server does not link mastaba_tomb'
  expect_text err 'includes ../tomb/tomb.hpp, but mastaba_net does not link mastaba_tomb'
  expect_text err 'includes net/session.hpp, but mastaba_tomb does not link mastaba_net'
  expect_text err 'includes level/load.hpp, but mastaba_sim does not link mastaba_level'
  expect_text err 'includes SDL2/SDL.h, but mastaba_bots does not link SDL2'
  # The lobby links the server, but as PRIVATE.
  expect_text err 'includes server/host/server.hpp, but mastaba_client does not link mastaba_server'
}

"$2"
