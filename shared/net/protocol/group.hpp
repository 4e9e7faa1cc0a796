#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "mastaba/sim/ids.hpp"

// What a client may ask of its room, and what it is told of the room and its people.

namespace mastaba {

// Stands for a seat or an account within one room, and tells nothing of it elsewhere.
using PersonTag = std::uint64_t;

// The server checks the sender's right to each, and answers a refusal with a notice.
struct Order {
  static constexpr std::size_t max_text_bytes = 255;

  enum class Action : std::uint8_t {
    // Anyone.
    Ready,
    Unready,
    Watch,
    Play,  // or wait for a place
    LeaveQueue,
    CallNextMap,
    CallRestart,
    CallPause,  // or its end
    CallKick,   // a person
    VoteYes,
    VoteNo,
    // The room's owner.
    Start,
    Restart,
    ToLobby,
    Lock,
    Unlock,
    Choose,   // the value `text` for `key`
    SetTeam,  // a person, to the team `number`
    // The owner or a moderator.
    Kick,       // a person
    ChangeMap,  // to `text`
    // A moderator: a person, for `number` minutes.
    Mute,
    Ban,
  };

  Action action = Action::Ready;
  PersonTag person = 0;  // or else `text` is the person's name
  std::string key;
  std::string text;
  int number = 0;

  friend bool operator==(const Order&, const Order&) = default;
};

struct RoomStatus {
  // One setting of a lobby. Only its owner is sent the values that are not chosen.
  struct Choice {
    std::string key;
    std::string label;
    std::vector<std::string> values;  // at least one
    std::size_t chosen = 0;

    friend bool operator==(const Choice&, const Choice&) = default;
  };
  struct Vote {
    std::string question;
    int yes = 0;
    int no = 0;
    int needed = 0;
    Tick ends_at = 0;
    bool may_answer = false;  // this client has a vote, and has not given it

    friend bool operator==(const Vote&, const Vote&) = default;
  };

  PersonTag own_tag = 0;
  bool waits = false;  // in the lobby
  bool is_owned = false;
  bool is_owner = false;
  bool is_moderator = false;
  bool is_locked = false;
  bool is_ready = false;
  bool has_votes = false;
  bool may_watch = false;
  int queue_place = 0;    // from 1, for a spectator who waits to play
  Tick paused_until = 0;  // by a vote; zero if it is not
  std::optional<Vote> vote;
  std::vector<Choice> choices;
  std::vector<std::string> maps;  // to which a moderator can change

  friend bool operator==(const RoomStatus&, const RoomStatus&) = default;
};

struct RosterEntry {
  static constexpr std::size_t max_players = 200;
  static constexpr std::size_t max_spectators = 100;

  PersonTag tag = 0;
  PersonTag voice = 0;  // of the account, as its lines of chat have it
  EntityId entity;
  std::string name;
  int team = -1;
  int ping_ms = -1;  // unless it is connected
  int queue_place = 0;
  bool spectator = false;
  bool bot = false;
  bool ready = false;
  bool owner = false;
  bool moderator = false;

  friend bool operator==(const RosterEntry&, const RosterEntry&) = default;
};

}  // namespace mastaba
