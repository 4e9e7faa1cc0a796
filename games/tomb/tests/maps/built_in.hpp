#pragma once

#include "level/load.hpp"
#include "mastaba/sim/stage.hpp"
#include "tomb/rules/tomb.hpp"

namespace tomb::test {

inline mastaba::Stage built_in(std::string_view name) {
  return {game(), mastaba::load_level(name, game().definition().maps)};
}

}  // namespace tomb::test
