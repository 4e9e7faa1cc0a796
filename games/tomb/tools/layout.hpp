#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tomb::arenas {

constexpr int storey_rows = 7;

// Storeys of bays. The right half mirrors the left, so the number of bays is even.
struct Plan {
  std::string_view name;
  int bays;
  int storeys;
  std::uint64_t seed;
};

// Their sizes decide how many heroes a player has in view.
inline constexpr std::array plans{Plan{.name = "colosseum", .bays = 4, .storeys = 4, .seed = 5},
                                  Plan{.name = "necropolis", .bays = 26, .storeys = 20, .seed = 1}};

// About a tenth of necropolis, so that 100 heroes have as many in view as 1,000 have there.
inline constexpr Plan tenth_plan{.name = "tenth", .bays = 8, .storeys = 7, .seed = 1};

// Rows of equal length, a character for each tile: '#' solid, '=' one-way, '~' updraft, 'S' spawn,
// 'F' flower, 'A' ankh, and ' ' nothing.
using Drawing = std::vector<std::string>;

Drawing lay_out(const Plan& plan);

}  // namespace tomb::arenas
