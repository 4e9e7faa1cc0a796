#pragma once

#include "mastaba/detail/scratch.hpp"
#include "mastaba/sim/random.hpp"
#include "record/recorder.hpp"
#include "server/room/match_reporter.hpp"
#include "server/room/rotation.hpp"
#include "server/room/seats.hpp"

namespace mastaba {

// One world, stepped with the commands of its seats and its bots, and recorded. It knows nothing of the
// network.
class Room {
 public:
  static constexpr Tick resume_ticks = Seats::resume_ticks;

  Room(RoomOptions options, const BotSupport& bots);
  Room(const Room&) = delete;
  Room& operator=(const Room&) = delete;
  ~Room();

  const Seats& all_seats() const { return seats_; }
  // For people. The game or its teams may hold fewer than the room's options allow.
  int places() const;
  int free_places() const;
  bool has_place_for(PlayerId id) const { return seats_.find(id) != nullptr || free_places() > 0; }
  // A player takes a seat, or its old one back. Returns its name in this room. If all players have left the
  // match and this one was not among them, the room wants a new match.
  PlayerName seat(const Person& person, std::string_view typed_name);
  // The player has loaded the level, and is in the world from the next tick.
  void enter(PlayerId id) { seats_.enter(id); }
  // The player has lost its connection. Its entity waits for resume_ticks, or, if it came with a save, until
  // the match ends.
  void drop(PlayerId id) { seats_.drop(id, world_.tick()); }
  void leave(PlayerId id) { seats_.vacate(id, world_, pending_); }
  EntityId entity_of(PlayerId id) const;
  // Stores what the account's seats have gained, and then gives them its stored profile.
  void refresh_profiles_of(PlayerId account) { reporter_.refresh_profiles_of(account); }

  // Size, bots, password and listing change at once, and nobody is sent away. The rest holds from the next
  // match, which is the first of a rotation that differs. Where no next match would come, because the present
  // one is endless, or where nobody would lose anything, the room wants that match now.
  void reconfigure(RoomOptions options);

  // Queues a command for the next tick. The command must be valid by its description.
  void submit(const WorldCommand& command) { pending_.push_back(command); }
  // Stops the world, from the next tick until it is let go.
  void hold(bool held) { held_by_host_ = held; }
  // For tests: changes the world between ticks, which no recording shows. The events go out with the next
  // tick.
  void edit(const std::function<void(WorldState&, std::vector<WorldEvent>&)>& change) {
    change(world_, edit_events_);
    views_are_stale_ = true;
  }
  void tick();
  // A hint that tick is about to be called.
  void prefetch_world() const;
  bool wants_next_level() const;

  const GroupNote& group() const { return note_.group; }
  // The change holds at once, and is recorded.
  void change_group(const std::function<void(GroupNote&)>& change);
  // It rises whenever the group, the options or the match may have changed.
  std::uint64_t revision() const { return revision_; }
  // The present one, without the limits that the owner has chosen.
  const Round& round() const { return round_; }

  enum class Start : std::uint8_t { AtOnce, InLobby };

  // Each of these five starts a new epoch. If one throws, the room goes on as it was.
  void next_level();
  void restart(Start start);
  // Begins that round, in the lobby if there is one. The rotation goes on after it.
  void play(const Round& round);
  void load(Checkpoint save);
  // The match goes on, on a stage with other tuning. Returns what it had to drop.
  std::vector<std::string> retune(std::shared_ptr<const Stage> stage);

  void report_gains() { reporter_.report_now(stage_); }
  // Stores the world of a room that falls asleep, which needs no open file until its next tick.
  void rest() { recorder_.rest(world_); }
  // Ends the recording with a checkpoint, and stores what the players have gained.
  void stop_recording();
  // Ends it without one, since the world may be half changed.
  void abandon_recording();
  Checkpoint checkpoint() const { return {stage_, world_, note_}; }

  const RoomOptions& options() const { return options_; }
  const Rotation& rotation() const { return rotation_; }
  const std::shared_ptr<const Stage>& stage() const { return stage_; }
  ModeId mode() const { return world_.get<Setup>(world_entity).mode; }
  std::uint32_t epoch() const { return note_.epoch; }
  const WorldState& world() const { return world_; }
  // It is built on the first call in a tick, since not every tick needs it.
  ViewIndex& views();
  std::size_t seats() const { return seats_.size(); }
  Skill bot_skill() const;
  // That the settings or the owner ask for, before any that fill up.
  int chosen_bots() const { return note_.group.bots.value_or(options_.bots.count); }
  int bots() const { return bots_.size(); }
  // Whether it has nobody in it, and nothing to do.
  bool is_idle() const;
  // Whether closing it would lose something even while it is empty.
  bool keeps_match() const;
  bool was_resumed() const { return was_resumed_; }
  // The last tick's commands and events. Nothing but those commands has changed the world.
  std::span<const WorldCommand> commands() const { return commands_; }
  std::span<const WorldEvent> events() const { return events_; }

 private:
  Round present_round() const { return {stage_, mode()}; }
  bool waits_for_anyone() const;
  bool is_abandoned_to(const Person& person) const;
  bool is_unplayed() const;
  int most_players() const;
  int wanted_bots() const;
  void begin_match(Round round, std::optional<std::uint32_t> place, Start start = Start::InLobby);
  std::vector<std::string> move_to_stage(std::shared_ptr<const Stage> stage);
  void follow_group();
  void adopt(Checkpoint match);
  void begin_epoch();
  void start_recording();
  void note_leavers();
  void match_bots_to_need();
  void step_and_record();

  RoomOptions options_;
  const Game& game_;
  Random seeds_;
  RoomNote note_;
  std::uint64_t revision_ = 0;
  Round round_;
  std::shared_ptr<const Stage> stage_;
  WorldState world_;
  Scratch scratch_;
  ViewIndex views_;
  bool views_are_stale_ = true;
  BotTeam bots_;
  Seats seats_;
  Rotation rotation_{options_, note_};
  MatchReporter reporter_{options_, note_, world_, seats_};
  bool wants_next_match_now_ = false;
  bool held_by_host_ = false;
  std::vector<WorldCommand> pending_;
  std::vector<WorldCommand> commands_;
  std::vector<WorldEvent> events_;
  std::vector<WorldEvent> edit_events_;
  Recorder recorder_;
  bool was_resumed_ = false;
  bool may_record_ = true;  // until the recording is stopped or abandoned
};

}  // namespace mastaba
