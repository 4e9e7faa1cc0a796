#pragma once

#include <cstdint>
#include <vector>

#include "mastaba/sim/world.hpp"
#include "net/protocol/parts.hpp"

namespace mastaba {

// A room's players by score, and the messages about them that all its clients share.
class Standings {
 public:
  void update(const WorldState& world);

  // Gives the same pointer for as long as the contents stay the same.
  const SharedMessage& message(bool everyone, MessageWriter& writer);
  const Standing* of(EntityId player) const;
  // No entity in an empty room.
  EntityId leader() const { return sorted_.empty() ? EntityId{} : sorted_.front().entity; }

 private:
  struct Cached {
    SharedMessage message;
    bool stale = true;
  };

  std::vector<Standing> sorted_;
  std::vector<std::uint16_t> places_;  // by entity index
  std::array<Cached, 2> messages_;     // the leaders, and everyone
};

}  // namespace mastaba
