#pragma once

#include "mastaba/tools/teams.hpp"
#include "tomb/rules/match/visitor.hpp"

// What the server keeps of Tomb's players. It also fills the table of results.

namespace tomb::match {

// A player's profile.
struct Career {
  std::int32_t matches = 0;
  std::int32_t wins = 0;
  std::int32_t kills = 0;
  std::uint8_t colour = 0;  // as in Visitor

  static constexpr auto describe() {
    return component("career", Sees::Server, field("matches", &Career::matches), field("wins", &Career::wins),
                     field("kills", &Career::kills),
                     field("colour", &Career::colour).range(0, colour_count).keeps_latest());
  }
};

// A player's figures in the result of a match.
struct Feats {
  bool won = false;
  std::int32_t kills = 0;  // of enemies in a raid, and otherwise of heroes
  std::int32_t deaths = 0;
  std::int32_t captures = 0;
  Fixed escape_seconds;  // zero unless a raid was won that counts for the records
  Fixed team_seconds;    // the same, but also zero if the team has changed

  static constexpr auto describe() {
    return component("feats", Sees::Server, field("won", &Feats::won), field("kills", &Feats::kills),
                     field("deaths", &Feats::deaths), field("captures", &Feats::captures),
                     field("escape_seconds", &Feats::escape_seconds),
                     field("team_seconds", &Feats::team_seconds));
  }
};

// A row of the results. The best players each get an entity with one, since a client sees few heroes.
struct ResultRow {
  static constexpr int max_rows = 16;

  std::int32_t rank = 0;
  EntityId hero;
  PlayerName name;
  std::int8_t team = teams::none;
  std::int32_t points = 0;
  std::int32_t kills = 0;
  std::int32_t deaths = 0;
  std::int32_t captures = 0;
  Visitor visitor;

  static constexpr auto describe() {
    return component("result_row", Sees::Everyone, field("rank", &ResultRow::rank),
                     field("hero", &ResultRow::hero), field("name", &ResultRow::name),
                     field("team", &ResultRow::team).range(teams::none, moon_team),
                     field("points", &ResultRow::points), field("kills", &ResultRow::kills),
                     field("deaths", &ResultRow::deaths), field("captures", &ResultRow::captures),
                     field("visitor", &ResultRow::visitor));
  }
};
extern const Archetype result_row;

constexpr Fixed seconds_of(std::int64_t ticks) {
  return Fixed::from_raw(ticks * Fixed::raw_one / ticks_per_second);
}

std::vector<results::Board> leaderboards();

// Does nothing unless `killer` is a player, and is still here.
void count_kill(ServerContext world, EntityId killer);
void count_death(ServerActor hero);
void count_capture(ServerActor hero);
// Call once, as the match ends.
void count_match(ServerActor match);

}  // namespace tomb::match
