#!/usr/bin/env bash
source "$(dirname "$0")/common.sh"

# write_map OBJECTS
write_map() {
  cat >map.tmx <<END
<map orientation="orthogonal" width="4" height="8" tilewidth="16" tileheight="16">
 <imagelayer name="sky"/>
 <objectgroup class="solid"><object y="64" width="64" height="16"/></objectgroup>
 <objectgroup>$1</objectgroup>
</map>
END
}

test_fatal_problems_come_first_and_the_rest_are_grouped() {
  write_map "$(printf '<object type="coin" x="8" y="16"/>%.0s' {1..88})"
  expect_status 1 mastaba map check map.tmx --json
  expect_json '.playable == false and (.problems | length == 3) and (.problems[0] | contains("has no spawn"))'
  expect_status 1 mastaba map check map.tmx
  [[ $(head -n 1 out) == 'fatal: the map has no spawn'* ]] || fail "the fatal problem is not the first"
  expect_text out 'There are 88 like this'
  expect_text out '"map" cannot be played in the arena mode'
}

test_an_ignored_feature_is_a_remark() {
  write_map '<object type="spawn" x="24" y="64"/>'
  expect_status 1 mastaba map check map.tmx
  expect_text out 'remark: image layers are ignored'
  expect_text out '"map" can be played in the arena mode'
  sed -i /imagelayer/d map.tmx
  expect_status 0 mastaba map check map.tmx
  expect_text out '"map" is ready to play in the arena mode'
}

"$2"
