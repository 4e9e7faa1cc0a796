#include "net/snapshot/entity_size.hpp"

#include <fmt/core.h>

#include <bit>
#include <stdexcept>

#include "net/snapshot/words.hpp"

namespace mastaba {
namespace {

constexpr std::size_t max_mention_head_bytes = 12;
constexpr std::size_t max_reshaping_bits = 14;  // a component that appears, switched off

ComponentMask possible_components(const Game& game, const Kind& kind) {
  const TypeIndex& index = game.components().index;
  ComponentMask possible = kind.present | bit_of(index.of<Owner>());
  for (const Description* type : game.definition().components) {
    possible |= bit_of(game.components().find(type->name).value());
  }
  if (kind.archetype == game.definition().player) {
    possible |= bit_of(index.of<Player>()) | bit_of(index.of<Score>()) | bit_of(game.input_column());
  }
  return possible & components_seen(game.components().types, Detail::Exact);
}

}  // namespace

void require_entities_fit(const Game& game) {
  for (const Kind& kind : game.kinds()) {
    if (kind.archetype->reach == Reach::Server && kind.archetype != game.definition().player) continue;
    std::size_t bits = 0;
    for (ComponentMask left = possible_components(game, kind); left != 0; left &= left - 1) {
      const WordLayout layout(game.components().types[std::countr_zero(left)], Detail::Exact);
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

}  // namespace mastaba
