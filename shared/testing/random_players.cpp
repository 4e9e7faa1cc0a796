#include "testing/random_players.hpp"

#include "sim/players.hpp"

namespace mastaba {
namespace {

constexpr std::uint64_t random_player_count = 2;
constexpr int ticks_per_input = 8;
constexpr int ticks_per_visit = 10 * ticks_per_second;

}  // namespace

void RandomPlayers::act(const WorldState& world, std::vector<WorldCommand>& commands) {
  const Game& game = world.game();
  for (std::uint64_t number = 0; number < random_player_count; ++number) {
    const PlayerId id{.high = 1, .low = number};
    const EntityId self = find_player(world, id);
    if (!self || !world.get<Player>(self).connected) {
      if (random_.one_in(ticks_per_second / 2))
        commands.push_back(game.command(Join{.id = id, .name = PlayerName::of("Monkey")}));
    } else if (random_.one_in(ticks_per_visit)) {
      commands.push_back(random_.one_in(2) ? game.command(Leave{}, self) : game.command(Disconnect{}, self));
    } else {
      for (std::size_t type = 0; type < game.commands().types.size(); ++type) {
        const int ticks_apart = type == WorldCommand::input_type ? ticks_per_input : ticks_per_second;
        if (game.command_rule(type).sender == Sender::Player && random_.one_in(ticks_apart))
          commands.push_back(any_command(world, type, self));
      }
    }
  }
}

WorldCommand RandomPlayers::any_command(const WorldState& world, std::size_t type, EntityId sender) {
  WorldCommand command{.type = static_cast<std::uint8_t>(type),
                       .target = sender,
                       .view_lag_ticks = static_cast<std::uint8_t>(random_.between(0, max_view_lag_ticks))};
  for (const Field& field : world.game().commands().types[type].fields) {
    if (field.kind != FieldKind::Text) field.write(command.payload.bytes.data(), any_value(world, field));
  }
  return command;
}

std::int64_t RandomPlayers::any_value(const WorldState& world, const Field& field) {
  if (field.kind == FieldKind::Entity && !random_.one_in(4)) {
    const EntityId entity = world.id_at(random_.next() % world.slots().size());
    return entity.index + (std::int64_t{entity.generation} << 16);
  }
  // Mistakes gather at the ends of a range.
  if (random_.one_in(4)) return random_.one_in(2) ? field.min : field.max;
  const std::uint64_t choices =
      static_cast<std::uint64_t>(field.max) - static_cast<std::uint64_t>(field.min) + 1;
  const std::uint64_t above_min = choices == 0 ? random_.next() : random_.next() % choices;
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(field.min) + above_min);
}

}  // namespace mastaba
