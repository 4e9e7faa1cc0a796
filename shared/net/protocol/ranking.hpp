#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace mastaba {

// What a client is shown of one of its server's lasting leaderboards.
struct Ranking {
  static constexpr int max_leaders = 10;
  static constexpr std::size_t max_text_bytes = 96;

  struct Row {
    std::int64_t rank = 0;
    std::string name;
    double value = 0;
    bool is_own = false;
  };

  int board = 0;
  int board_count = 0;  // 0 if the server keeps none
  std::string title;
  std::string map;  // empty unless the board goes by map
  bool is_time = false;
  std::int64_t players = 0;
  std::vector<Row> rows;  // the leaders, and then the client's own account if it is not among them
};

}  // namespace mastaba
