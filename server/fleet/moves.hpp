#pragma once

#include "server/fleet/member.hpp"

namespace mastaba {

// This server's part in moving rooms. The servers speak only through a room's row:
// 1. Anyone names an heir.
// 2. The heir reads the room's files, and says that it is prepared.
// 3. The holder freezes the room, stores its journal, and offers it.
// 4. The heir opens it frozen, takes the row, and thaws it. The holder sees that, and sends the clients
// there. Until the row is taken, a failure cancels the move, and the holder goes on. Only the fleet's thread
// for placing uses it.
class Moves {
 public:
  static constexpr std::chrono::seconds offer_lasts{2};
  static constexpr std::chrono::seconds time_to_prepare{8};
  static constexpr std::chrono::seconds pause_after_failure{3};
  static constexpr std::size_t max_asked_at_once = 32;
  static constexpr std::size_t max_offered_at_once = 4;

  explicit Moves(FleetMember& member) : member_(member) {}

  // Takes the steps that are due. Returns whether a move is under way, so that it should be called again
  // soon.
  bool advance();
  // Closes spare copies, and asks for some of the other rooms to be moved. False if no server would take any.
  bool evacuate();

 private:
  struct Prepared {
    std::string settings;
    RoomEntry entry;
  };

  void settle_offers();
  void act_as_holder(const directory::RoomRow& row);
  void act_as_heir(const directory::RoomRow& row);
  void offer(const directory::RoomRow& row);
  const RoomEntry& prepared_for(const directory::RoomRow& row);
  void take(const directory::RoomRow& row);
  bool cancel(const directory::RoomRow& row, const std::string& problem);
  // Call with `placing` held.
  void thaw(const std::string& key);

  FleetMember& member_;
  std::map<std::string, Prepared> prepared_;  // by name_key
};

}  // namespace mastaba
