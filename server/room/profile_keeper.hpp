#pragma once

#include <map>
#include <set>

#include "mastaba/sim/random.hpp"
#include "server/database/matches/match_report.hpp"
#include "server/room/seats.hpp"

namespace mastaba {

// Brings the profiles of a room's players from the database into its world, and writes into a report what has
// become of them. It changes the world only by commands.
class ProfileKeeper {
 public:
  // A player joins with a stand-in once it has waited this long for its profile.
  static constexpr Tick max_wait_ticks = Tick{2} * ticks_per_second;
  // Past this many in one tick, the other players' profiles wait for the next.
  static constexpr std::size_t max_commands_in_tick = 16384;

  // All four are the room's own, and must outlive it.
  ProfileKeeper(const WorldState& world, const Seats& seats, MatchReport& report, const MatchSink& sink);

  // The seat's profile is read, or read again, after its gains so far are stored.
  void want_loaded(PlayerId seat) { wanted_.insert(seat); }
  void want_loaded_for(PlayerId account);
  // Call when the world has been replaced.
  void begin_world();
  // Call when the match has ended or begun again, so that no stint reaches across that moment.
  void want_stints_checked() { checks_stints_ = true; }

  // Call before each step. Its commands must come first in that step.
  void update(std::vector<WorldCommand>& commands);
  // Stages the profile of a player who is about to join. False, and no command, while it is still awaited.
  bool stage_for_join(PlayerId seat, std::vector<WorldCommand>& commands);
  detail::Stint new_stint(bool loaded);

 private:
  struct Load {
    std::future<std::optional<ProfileBytes>> answer;
    ProfileBytes reported;  // the player's profile as the answer includes it
    Tick waited_ticks = 0;
  };

  Load& request(const Seat& seat);
  void take_answers(std::vector<WorldCommand>& commands);
  void check_stints(std::vector<WorldCommand>& commands);
  // Closes the player's stint, if it has one, and begins the next with that profile.
  void begin_stint(EntityId player, std::span<const std::byte> profile, bool loaded,
                   std::vector<WorldCommand>& commands);

  const WorldState& world_;
  const Seats& seats_;
  MatchReport& report_;
  const MatchSink& sink_;
  Random stint_ids_;
  std::set<PlayerId> wanted_;
  std::map<PlayerId, Load> loads_;  // by seat
  bool checks_stints_ = true;
};

}  // namespace mastaba
