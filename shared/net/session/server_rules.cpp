#include "net/session/server_rules.hpp"

#include <algorithm>

namespace mastaba {

ServerRules::ServerRules(const Game& game, std::span<const std::byte> encoded_description)
    : game_(&game),
      encoded_(encoded_description.begin(), encoded_description.end()),
      codebook_(decode_description(encoded_description)),
      tuning_(game),
      components_(codebook_.game().components, game.components().types),
      events_(codebook_.game().events, game.events().types),
      commands_(game.commands().types, codebook_.game().commands),
      same_(codebook_.game().rules_revision == game.definition().rules_revision && components_.identical() &&
            events_.identical() && commands_.identical()) {
  const GameDescription& server = codebook_.game();
  // The input is the first command, whatever it is called.
  commands_.pair(WorldCommand::input_type, game.input());
  for (const GameDescription::FirstValues& first : server.archetypes) {
    kinds_.push_back(kind_known_as(game, first.archetype));
  }
  // Prediction looks an entity's archetype up by the server's number for it.
  if (!std::ranges::equal(kinds_, game.kinds(),
                          [](const Kind* theirs, const Kind& own) { return theirs == &own; }))
    same_ = false;
  for (std::size_t column = 0; column < server.components.size(); ++column) {
    if (components_[column] && components_[column]->position == game.components().index.of<Player>())
      player_ = bit_of(column);
  }
  for (const auto& [name, value] : server.tuning) {
    const std::optional<std::size_t> key = position_known_as(game.tuning_keys(), name);
    if (!key || !tuning_.set(game.tuning_keys()[*key], value)) same_ = false;
  }
}

bool ServerRules::described_by(std::span<const std::byte> encoded_description) const {
  return std::ranges::equal(encoded_, encoded_description);
}

void ServerRules::write(const Record& record, WorldState& world) const {
  const Kind* kind = kinds_[static_cast<std::size_t>(record.archetype)];
  if (kind == nullptr) return;
  world.restore(record.entity);
  // This build's drawing may expect components that the server's rules do not have.
  const ComponentMask expected =
      same_ ? 0 : kind->present & components_seen(game_->components().types, record.detail);
  for (const int column : ColumnsIn{expected}) {
    world.add(record.entity, column, tuning_.first_value(*kind, column));
  }

  codebook_.unpack(record, words_);
  const std::int64_t* words = words_.data();
  for (const int column : ColumnsIn{record.row->present}) {
    const WordLayout& layout = codebook_.component(column, record.detail);
    if (const auto& own = components_[column]) {
      std::byte* bytes = world.add(record.entity, own->position, tuning_.first_value(*kind, own->position));
      if (own->translation.identical()) {
        layout.store(words, bytes);
      } else {
        foreign_record_ = codebook_.game().components[column].defaults;
        layout.store(words, foreign_record_.data());
        own->translation.convert(foreign_record_.data(), bytes);
      }
      if ((record.row->disabled & bit_of(column)) != 0)
        world.set_enabled(record.entity, own->position, false);
    }
    words += layout.size();
  }
}

void ServerRules::rewrite(const Record& before, const Record& record, WorldState& world) const {
  const bool same_shape = before.entity == record.entity && before.detail == record.detail &&
                          before.archetype == record.archetype &&
                          before.row->present == record.row->present &&
                          before.row->disabled == record.row->disabled;
  if (!same_ || !same_shape || !world.alive(record.entity)) {
    world.destroy(before.entity);
    write(record, world);
    return;
  }
  const bool same_row = before.row == record.row;
  if (same_row && before.pose == record.pose) return;
  codebook_.unpack(record, words_);
  std::size_t start = 0;
  for (const int column : ColumnsIn{same_row ? GameDescription::on_every_entity : record.row->present}) {
    const WordLayout& layout = codebook_.component(column, record.detail);
    const std::int64_t* words = words_.data() + start;
    const bool holds_pose = (bit_of(column) & GameDescription::on_every_entity) != 0;
    if (holds_pose || !std::equal(words, words + layout.size(), before.row->words.data() + start))
      layout.store(words, world.bytes(record.entity, column));
    start += layout.size();
  }
}

}  // namespace mastaba
