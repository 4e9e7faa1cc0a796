#pragma once

#include "tomb/rules/common.hpp"

// What the server keeps of Tomb's players. No rule reads it, so it is left out of the hash.

namespace tomb::match {

// A player's profile.
struct Career {
  std::int32_t matches = 0;
  std::int32_t wins = 0;
  std::int32_t kills = 0;

  static constexpr auto describe() {
    return component("career", Sees::Server, field("matches", &Career::matches), field("wins", &Career::wins),
                     field("kills", &Career::kills))
        .unhashed();
  }
};

// A player's figures in the result of a match.
struct Feats {
  bool won = false;
  std::int32_t kills = 0;  // of heroes in an arena, and of enemies in a raid
  Fixed escape_seconds;    // zero unless the raid was won

  static constexpr auto describe() {
    return component("feats", Sees::Server, field("won", &Feats::won), field("kills", &Feats::kills),
                     field("escape_seconds", &Feats::escape_seconds))
        .unhashed();
  }
};

std::vector<results::Board> leaderboards();

// Does nothing unless `killer` is a player, and is still here.
void count_kill(ServerContext world, EntityId killer);
// Call once, as the match ends.
void count_match(ServerActor match);

}  // namespace tomb::match
