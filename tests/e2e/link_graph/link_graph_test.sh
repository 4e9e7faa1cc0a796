#!/usr/bin/env bash
source "$(dirname "$0")/../common.sh"

# check STATUS SOURCE-FOLDER
check() {
  expect_status "$1" cmake -S "$2" -B build -G Ninja -DMASTABA_TESTS=OFF \
    "-DCMAKE_PROJECT_Mastaba_INCLUDE=$repository/tests/e2e/link_graph/Check.cmake"
}

test_it_is_the_designed_one() {
  check 0 "$repository"
}

copy_sources() {
  mkdir copy
  cp -r "$repository"/{CMakeLists.txt,LICENSE,bots,client,cmake,docs,examples,games,include,packaging,schemas,server,shared} copy
}

link() {
  echo "target_link_libraries($1 PRIVATE $2)" >>copy/CMakeLists.txt
}

test_each_broken_link_rule_is_named() {
  copy_sources
  link mastaba_testing mastaba_room
  link mastaba_record mastaba_session
  link mastaba_storage mastaba_access
  link mastaba_host tomb_rules
  link mastaba_bots SDL2::SDL2
  link mastaba_level mastaba_unicode
  link mastaba_secure mastaba_enet
  link mastaba_overlay mastaba_host
  link tomb_rules mastaba_level
  echo 'add_library(mastaba_extra STATIC shared/sim/step.cpp)' >>copy/CMakeLists.txt
  check 1 copy
  expect_text err 'mastaba_testing links mastaba_room, which is not below it'
  expect_text err 'mastaba_record links mastaba_session, which is not below it'
  expect_text err 'mastaba_storage links mastaba_access, which is not below it'
  expect_text err 'mastaba_host links tomb_rules, which is not below it'
  expect_text err 'only the client links SDL, but mastaba_bots links SDL2::SDL2'
  expect_text err 'mastaba_session must do without PkgConfig::mastaba_icu-uc'
  expect_text err 'mastaba_session must do without mastaba_enet'
  expect_text err 'mastaba_daemon must do without mastaba_session'
  expect_text err 'mastaba_client must do without mastaba_host'
  expect_text err "a game links only Mastaba's public targets, but tomb_rules links mastaba_level"
  expect_text err 'mastaba_extra has no place among the layers'
}

test_each_stray_include_is_named() {
  copy_sources
  echo '#include "tomb/rules/tomb.hpp"' >copy/server/host/stray.cpp
  echo '#include "../host/server.hpp"' >copy/server/room/stray.hpp
  echo '#include "level/load.hpp"' >copy/include/mastaba/stray.hpp
  echo '#include <SDL2/SDL.h>' >copy/bots/stray.cpp
  echo '#include "server/host/server.hpp"' >copy/client/stray.cpp
  echo '#include <sim/view.hpp>' >copy/games/tomb/bots/stray.hpp
  echo '#include "mastaba/detail/column.hpp"' >copy/games/tomb/client/stray.hpp
  echo '#include "tomb/bots/bots.hpp"' >copy/games/tomb/rules/stray.hpp
  mkdir copy/shared/sim/crowded
  touch copy/shared/sim/crowded/{1..31}.hpp
  check 1 copy
  expect_text err 'server/host/stray.cpp includes games/tomb/rules/tomb.hpp, which mastaba_host does not link'
  expect_text err 'includes server/host/server.hpp, which mastaba_room does not link'
  expect_text err 'includes shared/level/load.hpp, which mastaba_sim does not link'
  expect_text err 'includes SDL2/SDL.h, which mastaba_bots does not link'
  expect_text err 'includes server/host/server.hpp, which mastaba_client does not link'
  expect_text err 'only public headers, but games/tomb/bots/stray.hpp includes shared/sim/view.hpp'
  expect_text err 'only public headers, but games/tomb/client/stray.hpp includes include/mastaba/detail/column.hpp'
  expect_text err 'rules stand alone, but games/tomb/rules/stray.hpp includes games/tomb/bots/bots.hpp'
  expect_text err 'shared/sim/crowded has more than 30 sources'
}

"$2"
