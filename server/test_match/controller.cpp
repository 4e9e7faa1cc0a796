#include "server/test_match/controller.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "codec/game_description.hpp"

namespace mastaba::test_match {

Controller::Controller(const Game& game) : game_(game), held_(default_payload(game.input())) {}

void Controller::hold(const Payload& input) {
  const Description& type = game_.input();
  const Payload before = std::exchange(held_, input);
  for (const Field& field : type.fields) {
    const bool is_released = field.one_shot && std::memcmp(&input.bytes[field.offset],
                                                           &type.defaults[field.offset], field.size) == 0;
    if (is_released) std::memcpy(&held_.bytes[field.offset], &before.bytes[field.offset], field.size);
  }
  brain_.reset();
}

void Controller::queue(const WorldCommand& command) {
  if (waiting_.size() == max_waiting_commands)
    throw std::length_error(
        fmt::format("at most {} commands of a player can wait for a tick", waiting_.size()));
  waiting_.push_back(command);
}

void Controller::hand_over(std::unique_ptr<Brain> brain) {
  held_ = default_payload(game_.input());
  brain_ = std::move(brain);
}

Controller::Sample Controller::sample(const BotView& view) {
  const Description& type = game_.input();
  Sample taken{held_, std::exchange(waiting_, {})};
  for (const Field& field : type.fields) {
    if (field.one_shot) std::memcpy(&held_.bytes[field.offset], &type.defaults[field.offset], field.size);
  }
  if (!brain_) return taken;

  taken.input = brain_->think(view);
  type.require_valid(taken.input.bytes.data());
  for (const WorldCommand& command : brain_->commands(view)) {
    require_command(game_, command, Sender::Player);
    taken.commands.push_back(command);
  }
  return taken;
}

void require_command(const Game& game, const WorldCommand& command, Sender sender) {
  if (command.type >= game.commands().types.size())
    throw std::logic_error(fmt::format("the game has no command number {}", command.type));
  const Description& type = game.commands().types[command.type];
  if (command.type == WorldCommand::input_type)
    throw std::logic_error(fmt::format("'{}' is the game's input, and no command", type.name));
  if (game.command_rule(command.type).sender != sender) {
    throw std::logic_error(fmt::format("only {} may send '{}'",
                                       sender == Sender::Player ? "the server" : "a player", type.name));
  }
  type.require_valid(command.payload.bytes.data());
}

}  // namespace mastaba::test_match
