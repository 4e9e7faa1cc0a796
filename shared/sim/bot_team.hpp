#pragma once

#include <memory>
#include <vector>

#include "mastaba/bots.hpp"
#include "mastaba/sim/random.hpp"
#include "sim/view.hpp"

namespace mastaba {

struct BotTeamOptions {
  int count = 0;
  BrainOptions brain;  // each bot's seed follows from this one
};

// The server's own bots. They see what a client would, and act through commands alone.
class BotTeam {
 public:
  BotTeam(const Game& game, BotSupport support, const BotTeamOptions& options);

  int size() const { return static_cast<int>(bots_.size()); }
  void add(const PlayerName& name);
  // Removes the newest bot, appends its Leave command, and returns its name.
  PlayerName remove_last(const WorldState& world, std::vector<WorldCommand>& commands);
  void set_skill(Skill skill);

  // Call before each step, with `views` rebuilt on `world`. Appends a Join for each bot that the world
  // lacks, an input for each whose input changes, and their other commands.
  void act(const std::shared_ptr<const Stage>& stage, const WorldState& world, ViewIndex& views,
           std::vector<WorldCommand>& commands);

  static PlayerId id_of(int bot);
  static PlayerName name_of(int bot);

 private:
  struct Bot {
    std::unique_ptr<Brain> brain;
    PlayerName name;
    EntityId entity;
  };

  std::unique_ptr<Brain> new_brain();

  BotSupport support_;
  BrainOptions brain_;
  Random seeds_;
  std::vector<Bot> bots_;
  WorldState view_;
};

}  // namespace mastaba
