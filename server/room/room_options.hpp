#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "net/transport/address.hpp"
#include "record/pieces.hpp"
#include "sim/bot_team.hpp"
#include "sim/input_error.hpp"

namespace mastaba {

// Replication makes and uses it. A round only carries it, so that rooms share one.
struct PreparedStage;
class MatchSink;

constexpr std::size_t max_rooms_in_server = 1000;

inline void check_room_count(std::size_t rooms) {
  if (rooms > max_rooms_in_server)
    throw InputError("a server holds at most " + std::to_string(max_rooms_in_server) + " rooms");
}

// One entry of a rotation.
struct Round {
  std::shared_ptr<const Stage> stage;
  ModeId mode{};
  std::shared_ptr<const PreparedStage> prepared;  // if null, it is made when the room is

  // Whether both are on a map of one name, in one mode. Their levels and tuning may differ.
  bool is_like(const Round& other) const {
    return stage->level().name == other.stage->level().name && mode == other.mode;
  }
};

// How a room starts, and where it records and reports. The host fills it in.
struct RoomStartup {
  Tick first_tick = 0;
  std::optional<Checkpoint> resumed;  // a match to finish before the rotation goes on
  bool records_unused = true;         // if not, its recording begins when it is first used
  // Takes the room's id. Without it, nothing is recorded.
  std::function<std::unique_ptr<RecordSink>(const std::string&)> open_recording;
  MatchSink* match_sink = nullptr;  // without it, no result or profile outlasts its match
};

struct RoomOptions {
  std::string name = "main";
  std::vector<Round> rotation;  // at least one
  bool endless = false;
  std::uint64_t seed = 0;
  int max_players = 64;  // besides its own bots; one who has dropped keeps a place
  std::optional<int> max_spectators;
  BotTeamOptions bots;
  int bot_fill = 0;                     // while anyone is there, bots make up this many players
  std::optional<std::string> password;  // if there is none, the server's holds
  bool unlisted = false;                // only those who know its name find it
  bool opened_by_player = false;
  std::string opener;            // the address_id of the player who opened it, unless a proxy hides that
  std::optional<PlayerId> host;  // the account that owns a room which runs in its own client
  std::vector<Round> offered;    // the maps that the host may choose from
  bool lobby = false;     // each match waits until its people are ready, as it does in any room with an owner
  bool votes = true;      // unless it has an owner
  bool names_map = true;  // if not, a room that has loaded a save stays on the save's map
  std::string id;         // for its files, where its name is a secret
  Tick empty_ticks_to_sleep = INT64_MAX;  // then its world stands still until someone comes
  RoomStartup startup;

  // A spectator sees everyone, and could tell a player what the game hides.
  int spectator_places() const {
    return max_spectators.value_or(rotation.at(0).stage->game().hides_anything() ? 0 : 32);
  }
  bool is_owned() const { return opened_by_player || host; }
  bool has_lobby() const { return (lobby || is_owned()) && !endless; }
  bool has_votes() const { return votes && !is_owned(); }
  const std::string& file_id() const { return id.empty() ? name : id; }
};

// The rooms that players may open for themselves.
struct PlayerRooms {
  int most = 0;
  RoomOptions model;  // a player chooses one map of its rotation

  // The maps to choose from, which are none if players may open no room.
  std::vector<std::string_view> map_names() const {
    std::vector<std::string_view> names;
    if (most == 0) return names;
    for (const Round& round : model.rotation) names.emplace_back(round.stage->level().name);
    return names;
  }
};

}  // namespace mastaba
