#pragma once

#include "mastaba/detail/scratch.hpp"
#include "record/pieces.hpp"
#include "server/room/profile_keeper.hpp"
#include "server/room/room_options.hpp"

namespace mastaba {

// Gives each match of a room its id, and reports its result and its players' profiles. Each report goes out
// before the room records the tick that it comes from. Without a sink, it does nothing.
class MatchReporter {
 public:
  static constexpr Tick share_interval_ticks = Tick{60} * ticks_per_second;

  // What a step has done to the match.
  enum class Turn : std::uint8_t { None, Ended, BeganAgain };

  // All four are the room's own, and must outlive it. The options hold the sink.
  MatchReporter(const RoomOptions& options, RoomNote& note, WorldState& world, const Seats& seats);

  // Call just before the world is replaced.
  void leave_world();
  // Call once the world is that of a new match, and before it is recorded.
  void begin_match();
  // The same for the world of a checkpoint. One whose note has no id is taken for another match than it was.
  void adopt_match();

  void note_seated(PlayerId seat);
  // Stores what the account's seats have gained, and then gives them its stored profile.
  void refresh_profiles_of(PlayerId account);
  // Puts its commands before the others.
  void update_profiles(std::vector<WorldCommand>& commands);
  // Adds the teams' best results, once the database has given them after the end of a match.
  void deliver_bests(std::vector<WorldCommand>& commands);
  // False while a player who is about to join has to wait for its profile.
  bool stage_for_join(PlayerId seat, std::vector<WorldCommand>& commands);
  // Call between those two and the step.
  void send();
  Turn after_step(const std::shared_ptr<const Stage>& stage, Scratch& scratch);
  // Reports what the players have gained so far, and a result that is due.
  void report_now(const std::shared_ptr<const Stage>& stage);
  // The same for a recovered match. It takes back what was stored of the ticks that recovery has lost.
  void report_resumption(const std::shared_ptr<const Stage>& stage);

 private:
  bool is_over() const { return world_.get<Progress>(world_entity).over; }
  void name_match();
  void add_shares(const std::function<bool(EntityId)>& is_last);
  void add_result(const std::shared_ptr<const Stage>& stage);
  void ask_for_bests();

  const RoomOptions& options_;
  RoomNote& note_;
  WorldState& world_;
  MatchSink* const sink_;
  MatchReport report_;
  std::optional<ProfileKeeper> profiles_;
  std::vector<WorldCommand> profile_commands_;
  std::future<std::vector<results::Bests>> bests_;
  bool has_reported_end_ = false;
  Tick shared_at_ = 0;
};

}  // namespace mastaba
