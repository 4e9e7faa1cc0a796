#include "server/replication/prepared_stage.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "mastaba/tools/teams.hpp"
#include "sim/prediction/marks.hpp"

namespace mastaba {
namespace {

// An entity is never split. The rest of a snapshot is for its header and the player's own changes.
constexpr std::size_t max_entity_bytes = 900;
constexpr std::size_t max_mention_head_bytes = 12;
constexpr std::size_t max_reshaping_bits = 14;  // a component that appears, switched off

// Any entity may be given the components that the game lists apart from its archetypes.
ComponentMask possible_components(const Game& game, const Kind& kind) {
  const TypeIndex& index = game.components().index;
  ComponentMask possible = kind.present | bit_of(index.of<Owner>());
  for (const Description* type : game.definition().components) {
    possible |= bit_of(game.components().find(type->name).value());
  }
  if (kind.archetype == game.definition().player) {
    possible |= bit_of(index.of<Player>()) | bit_of(index.of<Score>()) | bit_of(game.input_column());
    if (game.has_teams()) possible |= bit_of(index.of<teams::Member>());
  }
  if (has_column<SpawnMark>(game)) possible |= bit_of(index.of<SpawnMark>());
  return possible & components_seen(game.components().types, Detail::Exact);
}

void require_entities_fit(const Game& game) {
  for (const Kind& kind : game.kinds()) {
    if (kind.archetype->reach == Reach::Server && kind.archetype != game.definition().player) continue;
    std::size_t bits = 0;
    for (const int column : ColumnsIn{possible_components(game, kind)}) {
      const WordLayout layout(game.components().types[column], Detail::Exact);
      bits += max_reshaping_bits + layout.max_change_bits();
    }
    if (const std::size_t bytes = max_mention_head_bytes + (bits + 7) / 8; bytes > max_entity_bytes) {
      throw std::logic_error(fmt::format(
          "the game's definition is wrong: an entity of the archetype '{}' can take {} bytes in a snapshot, "
          "and the limit is {}; narrow its fields' ranges, split it, or let only the server see a component",
          kind.archetype->name, bytes, max_entity_bytes));
    }
  }
}

}  // namespace

PreparedStage::PreparedStage(std::shared_ptr<const Stage> source)
    : stage(std::move(source)), hash(LevelHash::of(stage->level())) {
  require_entities_fit(stage->game());
  MessageWriter writer;
  const auto level =
      wire::CreateLevelData(writer.builder(), add_bytes(writer.builder(), encode_level(stage->level())));
  level_message = share_message(writer.finish(wire::Type::LevelData, level));
  GameDescription game = GameDescription::of(stage->game(), stage->tuning());
  description = encode_description(game);
  codebook = std::make_unique<const Codebook>(std::move(game));
}

}  // namespace mastaba
