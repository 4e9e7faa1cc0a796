#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "mastaba/sim/map_problems.hpp"
#include "mastaba/sim/stage.hpp"

namespace mastaba {

// A bot sees what a client would: the other entities as they were sent, and its own as predicted up to the
// tick before its next input.
struct BotView {
  const std::shared_ptr<const Stage>& stage;  // changes with the level
  const WorldState& world;
  EntityId self;  // alive in `world`
};

// A bot's logic. Like a person, it plays from outside the world, by inputs and commands.
class Brain {
 public:
  virtual ~Brain() = default;

  // Called once a tick. Returns the game's input.
  virtual Payload think(const BotView& view) = 0;
  // Called after think. Returns the commands to send, as Game::command makes them. A later view shows their
  // effect: the next one, if their handler is predicted. A client may send 20 a second.
  virtual std::vector<WorldCommand> commands(const BotView& /*view*/) { return {}; }
};

enum class BrainKind : std::uint8_t {
  Play,  // plays to win
  Load,  // moves and attacks at random, as cheaply as it can, and may be given a view that is not predicted
};

enum class Skill : std::uint8_t { Easy, Normal, Hard };

struct BrainOptions {
  BrainKind kind = BrainKind::Play;
  Skill skill = Skill::Normal;
  std::uint64_t seed = 0;
};

// A brain whose input is always neutral.
std::unique_ptr<Brain> make_idle_brain(const BrainOptions& options);

// What a game supplies for its bots.
struct BotSupport {
  // Brains from one BotSupport may share what they learn of a level, so they stay on one thread.
  std::function<std::unique_ptr<Brain>(const BrainOptions&)> make_brain = make_idle_brain;
  // Optional: the name of the event that the bots program counts for its attacks_per_player_s.
  std::string_view attack_event;
  // Optional, for `map check`: reports the goals of a map that no player can get to. See MapProblemList.
  std::function<std::vector<MapProblem>(const Stage&, ModeId)> find_unreachable;
};

}  // namespace mastaba
