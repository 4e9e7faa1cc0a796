#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "mastaba/detail/scratch.hpp"
#include "mastaba/sim/random.hpp"
#include "record/recorder.hpp"
#include "server/room/room_options.hpp"
#include "server/room/seats.hpp"

namespace mastaba {

// One world and who plays in it. It knows nothing of the network.
class Room {
 public:
  static constexpr Tick resume_ticks = Seats::resume_ticks;

  // A resumed world is held until its players are back, but no longer than this once someone plays.
  static constexpr Tick max_wait_for_others_ticks = Tick{3} * ticks_per_second;

  Room(RoomOptions options, const BotSupport& bots);
  Room(const Room&) = delete;
  Room& operator=(const Room&) = delete;
  ~Room();

  const Seats& all_seats() const { return seats_; }
  bool has_place_for(PlayerId id) const;
  // A player takes a place, or its old one back. Returns its name in this room. A stranger to a match that
  // all its players have left makes the room want a new one.
  PlayerName seat(const Person& person, std::string_view typed_name);
  // It has the level, and is in the world from the next tick.
  void enter(PlayerId id) { seats_.enter(id); }
  // Its entity waits for resume_ticks. One that came with a save waits until the match ends.
  void drop(PlayerId id) { seats_.drop(id, world_.tick()); }
  void leave(PlayerId id) { seats_.vacate(id, world_, pending_); }
  EntityId entity_of(PlayerId id) const;

  // Size, bots, password and listing change at once, and nobody is sent away. The rest holds from the next
  // match, which is the first of a rotation that differs. Where no next match would come, because the present
  // one is endless, or where nobody would lose anything, the room wants that match now.
  void reconfigure(RoomOptions options);

  // For the next tick. It must be valid by its description.
  void submit(const WorldCommand& command) { pending_.push_back(command); }
  // Stops the world, from the next tick until it is let go.
  void hold(bool held) { held_by_host_ = held; }
  void tick();
  bool wants_next_level() const;

  // Each of these four starts a new epoch. If one throws, the room goes on as it was.
  void next_level();
  // That round now, and then the rotation goes on.
  void play(const Round& round);
  void load(Checkpoint save);
  // The match goes on, on a stage with other tuning. Returns what it had to drop.
  std::vector<std::string> retune(std::shared_ptr<const Stage> stage);

  // It falls asleep, and needs no open file until its next tick.
  void rest();
  // Ends the recording with a checkpoint.
  void stop_recording();
  // Ends it without one, since the world may be half changed.
  void abandon_recording();
  Checkpoint checkpoint() const { return {stage_, world_, note_}; }

  const RoomOptions& options() const { return options_; }
  // The rotation of its options, or else the map of the save that it stays on.
  std::vector<Round> rotation() const;
  const std::shared_ptr<const Stage>& stage() const { return stage_; }
  ModeId mode() const { return world_.get<Setup>(world_entity).mode; }
  bool plays_a_save() const { return note_.from_save; }
  std::uint32_t epoch() const { return note_.epoch; }
  const WorldState& world() const { return world_; }
  ViewIndex& views() { return views_; }
  std::size_t seats() const { return seats_.size(); }
  int bots() const { return bots_.size(); }
  // Whether it has nobody in it, and nothing to do.
  bool is_idle() const;
  // Of the last tick. These commands are all that changed the world.
  std::span<const WorldCommand> commands() const { return commands_; }
  std::span<const WorldEvent> events() const { return events_; }

 private:
  enum class NextMatch : std::uint8_t { FollowingRound, SameRound, FirstRound };
  enum class Recording : std::uint8_t { NotYet, Running, Ended };

  std::optional<std::uint32_t> place_in(const std::vector<Round>& rotation, const Stage& stage,
                                        ModeId mode) const;
  bool is_abandoned_to(const Person& person) const;
  bool is_unplayed() const;
  int wanted_bots() const;
  void begin_match(const Round& round, std::uint32_t place);
  void adopt(Checkpoint match);
  void begin_epoch();
  void start_recording();
  void note_leavers();
  void match_bots_to_need();
  void hold_for_returning_players();
  void step_and_record();

  RoomOptions options_;
  const Game& game_;
  Random seeds_;
  RoomNote note_;
  std::shared_ptr<const Stage> stage_;
  WorldState world_;
  Scratch scratch_;
  ViewIndex views_;
  BotTeam bots_;
  Seats seats_;
  std::optional<Round> saved_round_;  // in place of the rotation, where that names no map
  NextMatch next_match_ = NextMatch::FollowingRound;
  bool wants_next_match_now_ = false;
  bool held_by_host_ = false;
  Tick others_waited_ticks_ = 0;
  std::vector<WorldCommand> pending_;
  std::vector<WorldCommand> commands_;
  std::vector<WorldEvent> events_;
  bool has_earlier_recording_ = false;
  Recording recording_ = Recording::NotYet;
  std::optional<Recorder> recorder_;  // while the recording runs
};

}  // namespace mastaba
