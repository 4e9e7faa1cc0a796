#pragma once

#include <cstdint>
#include <vector>

#include "mastaba/sim/game.hpp"
#include "mastaba/sim/random.hpp"

namespace mastaba {

// Players who come and go, and send any input or command that a server would accept from them.
class RandomPlayers {
 public:
  explicit RandomPlayers(std::uint64_t seed) : random_{seed} {}

  // Appends their commands for the next tick.
  void act(const WorldState& world, std::vector<WorldCommand>& commands);

 private:
  WorldCommand any_command(const WorldState& world, std::size_t type, EntityId sender);
  std::int64_t any_value(const WorldState& world, const Field& field);

  Random random_;
};

}  // namespace mastaba
