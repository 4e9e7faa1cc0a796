#!/usr/bin/env bash
source "$(dirname "$0")/../common.sh"

# expect_one_message TEXT MEMBERS FIELDS compiles a component, and holds each compiler here to one short error.
expect_one_message() {
  cat >game.cpp <<END
#include <mastaba/detail/describe.hpp>
using namespace mastaba;
enum class Mood : std::uint8_t { Calm, Cross };
struct Hero {
  $2
  static constexpr auto describe() { return component("hero", Sees::Everyone, $3); }
};
const Description& hero = description_of<Hero>();
END
  local compiler
  for compiler in g++ $(compgen -c clang++- | sort -u | tail -n 1); do
    LC_ALL=C expect_status 1 "$compiler" -std=c++20 -fsyntax-only -I "$repository/include" game.cpp
    [[ $(grep -c 'error:' err) == 1 && $(wc -l <err) -le 14 ]] || fail "$compiler says more than one short thing"
    grep 'error:' err | grep -qF -- "$1" || fail "$compiler does not say: $1"
    expect_text err Hero
  done
}

test_a_float_is_told_to_be_fixed() {
  expect_one_message 'make it a Fixed' 'float speed = 0;' 'field("speed", &Hero::speed)'
}

test_an_enum_is_told_to_have_names() {
  expect_one_message 'enum_names(Enum)' 'List<Mood, 2> moods;' 'field("moods", &Hero::moods)'
}

test_a_field_that_is_left_out_is_told_to_be_listed() {
  expect_one_message 'add field(' 'bool awake = false; bool fed = false;' 'field("awake", &Hero::awake)'
}

test_a_string_is_told_to_be_text() {
  expect_one_message 'write Text<32>' 'std::string name;' 'field("name", &Hero::name)'
}

"$2"
