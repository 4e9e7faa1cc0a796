#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace mastaba::results {

constexpr std::size_t max_boards = 32;
constexpr std::size_t max_people_in_team = 16;  // a larger team is on no board

// What a leaderboard makes of an account's figures from all its matches. A figure of zero never counts.
enum class Rank : std::uint8_t {
  ByTotal,
  ByHighest,
  ByLowest,  // such as a time
};

// A leaderboard over the stored results. A new or changed one is filled from the results that are there.
struct Board {
  std::string_view name;    // for the API: small letters, digits and _
  std::string_view title;   // for players
  std::string_view figure;  // a number or a bool of GameDefinition::figures, or "score"
  Rank rank = Rank::ByTotal;
  bool per_map = false;
  std::string_view mode = {};  // if given, only matches in this mode count
  bool is_time = false;        // the figure is in seconds, and is shown as 1:23.45
  // It ranks the people who played a match together as one, and each number of them apart. It needs per_map.
  bool per_team = false;
};

}  // namespace mastaba::results
