#pragma once

#include <stdexcept>

#include "level/load.hpp"
#include "mastaba/sim/stage.hpp"
#include "tests/support/worlds.hpp"
#include "tomb/rules/common.hpp"
#include "tomb/rules/tomb.hpp"

namespace tomb::test {

using mastaba::test::Rows;
using Properties = std::map<char, std::vector<Property>>;  // of the objects with each letter
using TuningValues = std::map<std::string, std::int64_t>;

// Besides the tiles of level_from, rows hold: Spawn (or a digit), Jellyfish, Guard, Beetle (a scarab),
// Platform, Flower, Ankh, Relic, Door (and a second, d), Checkpoint, Exit, Lesson, Movie (a cutscene),
// sWitch, gaTe, and the altars of the sUn and the mOon.
inline std::shared_ptr<const Stage> drawn(const Rows& rows, const Properties& properties = {},
                                          const TuningValues& values = {}) {
  std::map<char, Traits> objects{{'S', {"spawn"}},  {'J', {"jellyfish"}},  {'G', {"guard"}},
                                 {'B', {"scarab"}}, {'P', {"platform"}},   {'F', {"flower"}},
                                 {'A', {"ankh"}},   {'R', {"relic"}},      {'D', {"door"}},
                                 {'d', {"door"}},   {'C', {"checkpoint"}}, {'E', {"exit"}},
                                 {'L', {"lesson"}}, {'M', {"cutscene"}},   {'W', {"switch"}},
                                 {'T', {"gate"}},   {'U', {"sun_altar"}},  {'O', {"moon_altar"}}};
  for (char digit = '1'; digit <= '9'; ++digit) objects[digit] = {"spawn"};
  for (const auto& [letter, list] : properties) objects.at(letter).properties = list;
  Tuning tuning(game());
  for (const auto& [name, value] : values) {
    if (!tuning.set(mastaba::test::tuning_key(game(), name), value)) throw std::out_of_range(name);
  }
  return std::make_shared<const Stage>(game(), mastaba::test::level_from(rows, objects), tuning);
}

inline std::shared_ptr<const Stage> built_in(std::string_view map) {
  return std::make_shared<const Stage>(game(), load_level(map, game().definition().maps));
}

}  // namespace tomb::test
