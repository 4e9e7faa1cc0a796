#pragma once

#include <future>
#include <optional>
#include <string>
#include <vector>

#include "level/codec.hpp"
#include "mastaba/detail/stint.hpp"
#include "mastaba/sim/stage.hpp"
#include "mastaba/tools/profiles.hpp"
#include "net/protocol/ranking.hpp"

// What a room hands to the database. It holds copies, so that the tick does no more than copy.

namespace mastaba {

using ProfileBytes = std::vector<std::byte>;

struct MatchResult {
  struct Team {
    std::string name;
    std::int32_t score = 0;
  };
  struct Entrant {
    std::string name;
    PlayerId account;  // zero for a bot
    bool bot = false;
    int team = -1;
    std::int32_t score = 0;
    std::vector<std::byte> figures;  // empty if it has none
  };

  std::string room;
  std::shared_ptr<const Stage> stage;
  std::string mode;
  Outcome outcome = Outcome::None;
  Tick play_ticks = 0;
  Tick first_tick = 0;
  bool from_save = false;
  std::vector<Team> teams;
  std::vector<Entrant> players;  // best first
};

struct ProfileRequest {
  PlayerId account;
  std::promise<std::optional<ProfileBytes>> answer;  // nothing if the stored profile cannot be read
};

// It goes with a result, and is about that map.
struct BestsRequest {
  std::vector<PlayerId> team;
  std::promise<std::vector<results::Bests>> answer;  // one for each board of teams
};

// The result and the shares are stored in one transaction. The requests are answered after it.
struct MatchReport {
  std::string room;
  std::string room_id;
  std::string match_id;
  Tick tick = 0;
  bool resumes = false;  // its match has been recovered at this tick, so what came later has not happened
  std::optional<MatchResult> result;
  std::vector<detail::ProfileShare> shares;
  std::vector<ProfileRequest> requests;
  std::optional<BestsRequest> bests;

  bool changes_anything() const { return result || !shares.empty(); }
};

// Where rooms send their reports. No function waits.
class MatchSink {
 public:
  virtual ~MatchSink() = default;

  // The report reaches the disk before whatever its room records afterwards.
  virtual void submit(MatchReport report) = 0;
  // Whether reports are piling up, so that no answer can be expected soon.
  virtual bool is_stalled() const = 0;
  // The promise is broken if the database cannot answer. `accounts` are a team's for a board of teams, and
  // otherwise just one.
  virtual std::future<Ranking> read_ranking(std::size_t board, const std::string& map,
                                            const LevelHash& map_hash,
                                            std::span<const PlayerId> accounts) = 0;
};

}  // namespace mastaba
