#include "sim/definition_checks.hpp"

#include <fmt/core.h>

#include <stdexcept>

namespace mastaba {
namespace {

constexpr int max_team_size = 4000;

void require_sound_teams(const Mode& mode) {
  require_of_definition(mode.teams.size() <= max_teams,
                        fmt::format("the mode '{}' has more than {} teams", mode.name, max_teams));
  for (const TeamDefinition& team : mode.teams) {
    require_of_definition(team.size >= 1 && team.size <= max_team_size,
                          fmt::format("the team '{}' needs a size from 1 to {}", team.name, max_team_size));
  }
}

}  // namespace

void require_of_definition(bool holds, std::string_view complaint) {
  if (!holds) throw std::logic_error(fmt::format("the game's definition is wrong: {}", complaint));
}

void require_sound(const GameDefinition& game) {
  require_of_definition(game.input != nullptr && game.input->sees == Sees::Owner,
                        "it needs an owner-only input");
  require_of_definition(game.player != nullptr, "it needs a player");
  require_of_definition(game.view_size.x >= 1 && game.view_size.y >= 1, "its view has no size");
  require_of_definition(game.match->reach == Reach::Everyone, "its match needs Reach::Everyone");
  require_of_definition(game.tile_classes.size() <= 6, "it has more than six tile classes");
  const auto [least, most] = game.players;
  require_of_definition(least >= 1 && (most == 0 || most >= least),
                        "its least number of players must be from 1 to its most");
  require_of_definition(game.input_delay_ticks >= 0 && game.input_delay_ticks <= max_input_delay_ticks,
                        fmt::format("its input delay must be from 0 to {} ticks", max_input_delay_ticks));
  require_of_definition(game.visibility.margin_px >= 0, "the margin of its visibility is negative");
  for (const Mode& mode : game.modes) require_sound_teams(mode);
}

void require_sound(const Archetype& archetype) {
  const Easing easing = archetype.easing.value_or(Easing{});
  require_of_definition(
      easing.share_per_tick > 0 && easing.share_per_tick <= 1 && easing.max_px_per_tick > 0,
      fmt::format("the easing of '{}' needs a share above 0 and up to 1, and a speed above 0",
                  archetype.name));
}

}  // namespace mastaba
