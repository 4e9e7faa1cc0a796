#pragma once

#include "server/admin/room_spec.hpp"
#include "server/log.hpp"
#include "server/room/room.hpp"

namespace mastaba {

// Reads maps and tuning files. Rooms that play the same share it.
class RoomBuilder {
 public:
  RoomBuilder(const Game& game, Log log) : game_(game), log_(std::move(log)) {}

  // Throws InputError.
  RoomOptions build(const RoomSpec& spec);
  // The same, with the room's name in the error.
  RoomOptions build_one_of_many(const RoomSpec& spec);
  // Reads every file that the plan names.
  void check(const RoomPlan& plan);

 private:
  struct Known {
    std::weak_ptr<const Stage> stage;
    std::weak_ptr<const PreparedStage> prepared;
  };

  Round load_round(const std::string& map, const std::string& mode, const Tuning& tuning);

  const Game& game_;
  Log log_;
  std::vector<Known> known_;
};

}  // namespace mastaba
