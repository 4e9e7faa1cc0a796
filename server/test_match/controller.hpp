#pragma once

#include <memory>
#include <vector>

#include "mastaba/bots.hpp"

namespace mastaba::test_match {

// Stands in for a player's hands: it holds what the test has given until a tick takes it, or asks a brain.
class Controller {
 public:
  static constexpr std::size_t max_waiting_commands = 1024;

  struct Sample {
    Payload input;
    std::vector<WorldCommand> commands;
  };

  explicit Controller(const Game& game);

  // Takes over from the brain. A press that has not been sampled is kept, as the window keeps a short tap.
  void hold(const Payload& input);
  // Throws std::length_error past the limit.
  void queue(const WorldCommand& command);
  void hand_over(std::unique_ptr<Brain> brain);

  bool has_brain() const { return brain_ != nullptr; }
  // Gives one tick's input and commands. Only a brain reads the view. Throws for what a player may not send.
  Sample sample(const BotView& view);

 private:
  const Game& game_;
  Payload held_;
  std::vector<WorldCommand> waiting_;
  std::unique_ptr<Brain> brain_;
};

// Throws std::logic_error, with the cause, unless the command is in range and the game takes it from that
// sender.
void require_command(const Game& game, const WorldCommand& command, Sender sender);

}  // namespace mastaba::test_match
