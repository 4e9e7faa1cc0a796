#pragma once

#include "server/database/matches/match_report.hpp"
#include "text/formats/json.hpp"

namespace mastaba {

// A report as the spool keeps it, by names, so that another build can store it. `recording` is the name of
// the room's present file, or empty.
Json report_json(const Game& game, const MatchReport& report, const std::string& recording,
                 std::int64_t now_unix_s);

}  // namespace mastaba
