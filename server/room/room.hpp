#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "mastaba/detail/scratch.hpp"
#include "mastaba/sim/random.hpp"
#include "record/recorder.hpp"
#include "server/access/player_names.hpp"
#include "server/room/bot_team.hpp"

namespace mastaba {

struct PreparedStage;

constexpr std::size_t max_rooms_in_server = 1000;
// Throws InputError for more.
void check_room_count(std::size_t rooms);

struct Round {
  std::shared_ptr<const Stage> stage;
  ModeId mode{};
  std::shared_ptr<const PreparedStage> prepared;  // if null, it is made when the room is
};

struct RoomOptions {
  std::string name = "main";
  std::vector<Round> rotation;  // at least one
  bool endless = false;
  std::uint64_t seed = 0;
  int max_players = 64;  // besides its own bots; one who has dropped keeps a place
  int max_spectators = 32;
  BotTeamOptions bots;
  int bot_fill = 0;                     // while anyone is there, bots make up this many players
  std::optional<std::string> password;  // none for the server's
  bool unlisted = false;                // only those who know its name find it
  bool opened_by_player = false;
  Tick empty_ticks_to_sleep = INT64_MAX;  // then its world stands still until someone comes
  Tick first_tick = 0;
  std::optional<Checkpoint> resumed;  // a match to finish before the rotation goes on
  std::shared_ptr<const PreparedStage> resumed_prepared;
  std::function<std::unique_ptr<RecordSink>()> open_recording;  // without it, nothing is recorded
};

// The rooms that players may open for themselves.
struct PlayerRooms {
  int most = 0;
  RoomOptions model;  // a player chooses one map of its rotation
  std::function<void(RoomOptions&)> record;
};

// One world and who plays in it. It knows nothing of the network.
class Room {
 public:
  static constexpr Tick resume_ticks = Tick{60} * ticks_per_second;

  // A resumed world is held until its players are back, but no longer than this once someone plays.
  static constexpr Tick max_wait_for_others_ticks = Tick{3} * ticks_per_second;

  Room(RoomOptions options, const BotSupport& bots);
  Room(const Room&) = delete;
  Room& operator=(const Room&) = delete;
  ~Room();

  bool is_seated(PlayerId id) const { return seats_.contains(id); }
  bool has_place_for(PlayerId id) const;
  // A player takes a place, or its old one back. Returns its name in this room.
  PlayerName seat(PlayerId id, std::string_view typed_name);
  // It has the level, and is in the world from the next tick.
  void enter(PlayerId id);
  // Its entity waits for resume_ticks. One that came with a save waits until the match ends.
  void drop(PlayerId id);
  void leave(PlayerId id);
  EntityId entity_of(PlayerId id) const;
  const PlayerName& name_of(PlayerId id) const { return seats_.at(id).name; }

  // Size, bots, password and listing change at once, and nobody is sent away. The rest holds from the next
  // match, which is the first of a rotation that differs.
  void reconfigure(const RoomOptions& options);

  // For the next tick. It must be valid by its description.
  void submit(const WorldCommand& command) { pending_.push_back(command); }
  // Stops the world, from the next tick until it is let go.
  void hold(bool held) { held_by_host_ = held; }
  void tick();
  bool wants_next_level() const { return world_.get<Progress>(world_entity).wants_next_level; }
  void rewind_rotation() { rotation_is_new_ = true; }
  // Starts a new epoch, which each player has to enter again.
  void next_level();
  // Ends the recording with a checkpoint.
  void stop_recording();
  // Ends it without one, since the world may be half changed.
  void abandon_recording() { recorder_.fail({}); }
  Checkpoint checkpoint() const { return {stage_, world_, note_}; }

  const RoomOptions& options() const { return options_; }
  const std::shared_ptr<const Stage>& stage() const { return stage_; }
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
  enum class Presence : std::uint8_t { Loading, Playing, Dropped };
  struct Seat {
    PlayerName name;
    EntityId entity;
    Presence presence = Presence::Loading;
    Tick dropped_at = 0;
    bool awaited = false;  // the resumed world is held for it
  };
  using Seats = std::map<PlayerId, Seat>;

  Seats::iterator vacate(Seats::iterator seat);
  std::ptrdiff_t seats_kept_by_save() const;
  void begin_round(std::size_t round);
  void resume(Checkpoint match);
  void match_world_to_seats();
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
  PlayerNames names_;
  Seats seats_;
  bool rotation_is_new_ = false;
  bool seats_have_changed_ = true;
  bool someone_joins_ = false;
  bool held_by_host_ = false;
  Tick others_waited_ticks_ = 0;
  std::vector<WorldCommand> pending_;
  std::vector<WorldCommand> commands_;
  std::vector<WorldEvent> events_;
  Recorder recorder_;
};

}  // namespace mastaba
