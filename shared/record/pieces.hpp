#pragma once

#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "mastaba/sim/stage.hpp"
#include "record/format/bytes.hpp"
#include "record/group_note.hpp"

namespace mastaba {

// What a match's result needs, besides its world. A server without a database leaves it empty.
struct MatchNote {
  std::string id;  // 32 hexadecimal digits
  Tick first_tick = 0;
  PlayTick began;
  bool came_finished = false;  // it was over when it was loaded, so it gives no result

  friend bool operator==(const MatchNote&, const MatchNote&) = default;
};

// What a room needs, besides its world, to go on.
struct RoomNote {
  static constexpr std::size_t max_former_players = 256;

  std::string name = "main";  // the room's id, which admits nobody
  std::uint32_t epoch = 0;
  std::uint32_t round = 0;               // the place in its rotation
  std::string loaded_save;               // the name of the save that the room was started from, if any
  bool from_save = false;                // the present match is the one in that save
  std::uint64_t loaded_save_hash = 0;    // of the world in that save; 0 if it is not known
  std::vector<PlayerId> former_players;  // the accounts that have left this match, the latest last
  MatchNote match;
  GroupNote group;

  friend bool operator==(const RoomNote&, const RoomNote&) = default;
};

// A whole room at one tick.
struct Checkpoint {
  std::shared_ptr<const Stage> stage;
  WorldState world;
  RoomNote room;
};

// What a tick hands to the thread that compresses and writes.

struct KeyframePiece {
  std::shared_ptr<const Stage> stage;
  RoomNote room;
  Tick tick = 0;
  std::uint64_t hash = 0;
  bool continues = false;  // the ticks before it lead to this world
  Buffer bytes;
};

struct TicksPiece {
  int count = 0;
  Buffer bytes;
};

// The commands of a tick whose rules threw.
struct FailedTickPiece {
  Buffer bytes;
};

using Piece = std::variant<KeyframePiece, TicksPiece, FailedTickPiece>;

// Where one room's pieces go. Destroying it ends the recording.
class RecordSink {
 public:
  enum class Urgency : std::uint8_t { Routine, Last };

  virtual ~RecordSink() = default;

  // Never waits. False if the piece, or an earlier one, is lost: what follows must start with a keyframe.
  // The last pieces before a rest or the end are taken even when the queue is full. The last keyframe is
  // never lost, so ticks may follow it however much later.
  virtual bool offer(Piece piece, Urgency urgency) = 0;
  virtual void count_lost_ticks(int /*count*/) {}
};

}  // namespace mastaba
