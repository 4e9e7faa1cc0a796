#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "mastaba/programs.hpp"

// For a game whose server talks to a backend of its own. Hooks may wait, and do any I/O: they run on other
// threads than the tick's, and never in a replay. They cannot reach the world.

namespace mastaba::backend {

// Someone who wants to play or watch, and has passed the server's own checks.
struct Visitor {
  std::string account;  // 32 hexadecimal digits, the same under every name
  std::string name;
  std::string room;  // empty for a private room that the visitor is about to open
  std::string address;
  bool spectator = false;
  bool has_token = false;  // the account is then the one that the matchmaker gave
};

struct PlayerResult {
  std::string name;
  std::string account;  // empty for a bot
  std::string team;     // empty without teams
  std::int64_t score = 0;
  bool bot = false;
  std::map<std::string, double> figures;  // the numbers and bools, by their dotted names
};

struct MatchResult {
  std::string id;
  std::string room;
  std::string map;
  std::string mode;
  Outcome outcome = Outcome::None;
  double seconds = 0;
  std::vector<PlayerResult> players;  // best first
  std::string json;                   // all of it, as the webhook gets it
};

// Either may be left empty.
struct Hooks {
  // Returns why the visitor is turned away, or nothing. One whom it throws for is turned away too. Up to
  // eight calls run at once, and a visitor who has waited four seconds is told to try again. It is not asked
  // about a player who comes back to a seat that was kept.
  std::function<std::optional<std::string>(const Visitor&)> admit;
  // Is called once the result is stored, for one result at a time. If it throws or the server dies, it is
  // called again with the same result, so go by the id.
  std::function<void(const MatchResult&)> match_ended;
};

}  // namespace mastaba::backend

namespace mastaba {

int run_server(int argc, const char* const* argv, const Game& game, const BotSupport& bots,
               const backend::Hooks& hooks);

}  // namespace mastaba
