#include "sim/definition_checks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <stdexcept>

#include "sim/profiles/stints.hpp"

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

void require_sound_profile(const Description& profile) {
  require_of_definition(profile.fields.size() <= max_profile_fields,
                        fmt::format("its profile has more than {} fields", max_profile_fields));
  std::set<std::uint32_t> name_hashes;
  for (const Field& field : profile.fields) {
    const auto require = [&](bool holds, std::string_view complaint) {
      require_of_definition(holds, fmt::format("{}.{} {}", profile.name, field.name, complaint));
    };
    require(field.kind != FieldKind::Entity && field.kind != FieldKind::PlayTick,
            "is an entity or a moment, which means nothing in another match");
    require(!field.tunable, "is tunable, but a profile is its player's own");
    require(field.kind != FieldKind::Text || field.size <= max_profile_text_bytes,
            fmt::format("is a text of over {} bytes", max_profile_text_bytes));
    const bool is_compared = field.merge == detail::Merge::Highest || field.merge == detail::Merge::Lowest;
    require(!is_compared || (field.kind != FieldKind::Text && field.kind != FieldKind::ListCount),
            "is a text or a list, which has no highest or lowest");
    const bool is_distinct = name_hashes.insert(hash_of_field_name(field.name)).second;
    require(is_distinct, "has a name that hashes like another field's: rename one");
  }
}

void require_sound_board(const GameDefinition& game, const results::Board& board) {
  const auto require = [&](bool holds, std::string_view complaint) {
    require_of_definition(holds, fmt::format("the leaderboard '{}' {}", board.name, complaint));
  };
  constexpr std::string_view plain_letters = "abcdefghijklmnopqrstuvwxyz0123456789_";
  require(!board.name.empty() && board.name.find_first_not_of(plain_letters) == std::string_view::npos,
          "needs a name of small letters, digits and _");
  require(std::ranges::count(game.leaderboards, board.name, &results::Board::name) == 1, "is listed twice");
  require(!board.title.empty(), "needs a title");
  require(!board.per_team || board.per_map, "is per_team, and so must be per_map too");
  require(board.mode.empty() || std::ranges::count(game.modes, board.mode, &Mode::name) > 0,
          "names a mode that the game does not have");
  const Field* figure = game.figures != nullptr ? game.figures->find(board.figure) : nullptr;
  const auto number_kinds = {FieldKind::Bool, FieldKind::Signed, FieldKind::Unsigned, FieldKind::Fixed};
  require(
      figure != nullptr ? std::ranges::count(number_kinds, figure->kind) > 0 : board.figure == "score",
      fmt::format("ranks by '{}', which is neither a number among the figures nor \"score\"", board.figure));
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
  if (game.profile != nullptr) {
    require_sound_profile(*game.profile);
    require_of_definition(game.profile->sees != Sees::Owner || game.player->timeline != Timeline::Everyone,
                          "its players are on Timeline::Everyone, where all are sent a profile that is "
                          "Sees::Owner: make it Sees::Team, Sees::Server or Sees::Everyone");
  }
  require_of_definition(game.leaderboards.size() <= results::max_boards,
                        fmt::format("it has more than {} leaderboards", results::max_boards));
  for (const results::Board& board : game.leaderboards) require_sound_board(game, board);
}

void require_sound(const Archetype& archetype) {
  const Easing easing = archetype.easing.value_or(Easing{});
  require_of_definition(
      easing.share_per_tick > 0 && easing.share_per_tick <= 1 && easing.max_px_per_tick > 0,
      fmt::format("the easing of '{}' needs a share above 0 and up to 1, and a speed above 0",
                  archetype.name));
}

}  // namespace mastaba
