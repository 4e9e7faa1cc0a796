#include "sim/lobby/lobby_limits.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/definition_checks.hpp"

namespace mastaba {

const Field* find_tuning_key(const Game& game, std::string_view name) {
  const auto found = std::ranges::find(game.tuning_keys(), name, &Field::name);
  return found == game.tuning_keys().end() ? nullptr : &*found;
}

void require_sound_limits(const Game& game) {
  const GameDefinition& definition = game.definition();
  require_of_definition(definition.lobby_limits.size() <= max_lobby_limits,
                        fmt::format("it has more than {} lobby limits", max_lobby_limits));
  for (const LobbyLimit& limit : definition.lobby_limits) {
    const auto require = [&](bool holds, std::string_view complaint) {
      require_of_definition(holds, fmt::format("the lobby limit '{}' {}", limit.key, complaint));
    };
    const Field* key = find_tuning_key(game, limit.key);
    require(key != nullptr && (key->kind == FieldKind::Signed || key->kind == FieldKind::Unsigned),
            "is no whole number of the tuning");
    require(limit.values.size() <= max_lobby_limit_values,
            fmt::format("has more than {} values", max_lobby_limit_values));
    for (const std::int64_t value : limit.values)
      require(key != nullptr && value >= key->min && value <= key->max, fmt::format("cannot be {}", value));
    for (const std::string_view mode : limit.modes)
      require(std::ranges::count(definition.modes, mode, &Mode::name) > 0,
              "names a mode that the game does not have");
  }
}

}  // namespace mastaba
