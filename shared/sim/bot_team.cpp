#include "sim/bot_team.hpp"

#include <string>

#include "mastaba/tools/teams.hpp"
#include "sim/players.hpp"

namespace mastaba {

BotTeam::BotTeam(const Game& game, BotSupport support, const BotTeamOptions& options)
    : support_(std::move(support)), brain_(options.brain), seeds_{options.brain.seed}, view_(game) {
  while (size() < options.count) add(name_of(size()));
}

std::unique_ptr<Brain> BotTeam::new_brain() {
  brain_.seed = seeds_.next();
  return support_.make_brain(brain_);
}

void BotTeam::add(const PlayerName& name) { bots_.push_back({new_brain(), name}); }

PlayerName BotTeam::remove_last(const WorldState& world, std::vector<WorldCommand>& commands) {
  if (const EntityId entity = find_player(world, id_of(size() - 1)))
    commands.push_back(world.game().command(Leave{}, entity));
  const PlayerName name = bots_.back().name;
  bots_.pop_back();
  return name;
}

void BotTeam::set_skill(Skill skill) {
  if (brain_.skill == skill) return;
  brain_.skill = skill;
  for (Bot& bot : bots_) bot.brain = new_brain();
}

// These cannot collide with people's ids, because no client is admitted with a zero upper half.
PlayerId BotTeam::id_of(int bot) { return {.high = 0, .low = static_cast<std::uint64_t>(bot) + 1}; }

PlayerName BotTeam::name_of(int bot) { return PlayerName::of("Bot " + std::to_string(bot + 1)); }

void BotTeam::act(const std::shared_ptr<const Stage>& stage, const WorldState& world, ViewIndex& views,
                  std::vector<WorldCommand>& commands) {
  const Game& game = world.game();
  for (int number = 0; number < std::ssize(bots_); ++number) {
    Bot& bot = bots_[number];
    const auto* holder = world.find<PlayerId>(bot.entity);
    if (holder == nullptr || *holder != id_of(number)) bot.entity = find_player(world, id_of(number));
    // A save from before its mode had teams holds bots without one, and joining again gives them one.
    const bool lacks_team =
        game.has_teams() && !teams::all(world).empty() && teams::of(world, bot.entity) == teams::none;
    if (!bot.entity || lacks_team) {
      commands.push_back(game.command(Join{.id = id_of(number), .name = bot.name, .server_bot = true}));
      continue;
    }
    views.fill(Viewer::of(bot.entity), view_);
    const BotView view{stage, view_, bot.entity};
    Payload input = bot.brain->think(view);
    const bool is_valid = game.input().valid(input.bytes.data());
    game.input().quantise(input.bytes.data());
    const bool changed =
        !game.input().equal(input.bytes.data(), world.bytes(bot.entity, game.input_column()));
    if (changed && is_valid) {
      commands.push_back({.target = bot.entity, .payload = input});
    }
    for (WorldCommand command : bot.brain->commands(view)) {
      command.target = bot.entity;
      if (player_may_send(game, command)) commands.push_back(command);
    }
  }
}

}  // namespace mastaba
