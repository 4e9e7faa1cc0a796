#include "net/client/translation.hpp"

#include <algorithm>
#include <tuple>

namespace mastaba {

bool same_field(const Field& from, const Field& to) {
  const auto layout = [](const Field& field) {
    return std::tuple(field.kind, field.offset, field.size, field.min, field.max, field.value_names.size());
  };
  if (layout(from) != layout(to)) return false;
  if (from.name != to.name && !holds_name(to.former_names, from.name)) return false;
  for (std::int64_t value = 0; value < std::ssize(from.value_names); ++value) {
    if (value_known_as(to, from.value_names[value]) != value) return false;
  }
  return true;
}

bool carries_over(FieldKind from, FieldKind to) {
  const auto is_whole = [](FieldKind kind) {
    return kind == FieldKind::Signed || kind == FieldKind::Unsigned;
  };
  return from == to || (is_whole(from) && is_whole(to));
}

std::optional<std::int64_t> translated_value(const Field& from, const Field& to, std::int64_t value) {
  if (value < 0 || value >= std::ssize(from.value_names)) return std::nullopt;
  std::optional<std::int64_t> found = value_known_as(to, from.value_names[value]);
  for (const Field::FormerValue& former : from.former_values) {
    if (!found && former.value == value) found = value_known_as(to, former.name);
  }
  return found;
}

Translation::Translation(const Description& from, const Description& to)
    : to_(&to),
      identical_(from.size() == to.size() && std::ranges::equal(from.fields, to.fields, same_field)) {
  for (std::size_t i = 0; i < from.fields.size(); ++i) {
    const std::optional<std::size_t> target = counterpart(from.fields, i, to.fields);
    if (target && carries_over(from.fields[i].kind, to.fields[*target].kind))
      pairs_.emplace_back(&from.fields[i], &to.fields[*target]);
  }
}

void Translation::convert(const std::byte* from, std::byte* to) const {
  if (identical_) {
    for (const Description::Run& run : to_->runs) std::memcpy(to + run.offset, from + run.offset, run.size);
    return;
  }
  for (const auto& [source, target] : pairs_) {
    if (source->kind == FieldKind::Text) {
      target->write_text(to, source->read_text(from));
      continue;
    }
    std::optional<std::int64_t> value = source->read(from);
    if (source->kind == FieldKind::Enum) value = translated_value(*source, *target, *value);
    if (value) target->write(to, std::clamp(*value, target->min, target->max));
  }
}

ServerRules::ServerRules(const Game& game, std::span<const std::byte> encoded_description)
    : game_(&game),
      encoded_(encoded_description.begin(), encoded_description.end()),
      codebook_(decode_description(encoded_description)),
      tuning_(game),
      same_(codebook_.game().rules_revision == game.definition().rules_revision) {
  const GameDescription& server = codebook_.game();
  components_ = match(server.components, game.components().types);
  events_ = match(server.events, game.events().types);
  commands_ = match(game.commands().types, server.commands);
  // The input is first whatever it is called.
  commands_[WorldCommand::input_type].emplace(
      Match{WorldCommand::input_type, {game.input(), server.commands[0]}});
  for (const GameDescription::FirstValues& first : server.archetypes) {
    kinds_.push_back(kind_known_as(game, first.archetype));
  }
  for (std::size_t column = 0; column < components_.size(); ++column) {
    if (components_[column] && components_[column]->position == game.components().index.of<Player>())
      player_ = bit_of(column);
  }
  for (const auto& [name, value] : server.tuning) {
    const std::optional<std::size_t> key = position_known_as(game.tuning_keys(), name);
    const bool is_set = key && tuning_.set(game.tuning_keys()[*key], value);
    if (!is_set) same_ = false;
  }
}

ServerRules::Matches ServerRules::match(std::span<const Description> from, std::span<const Description> to) {
  Matches matches(from.size());
  if (from.size() != to.size()) same_ = false;
  for (std::size_t i = 0; i < from.size(); ++i) {
    const std::optional<std::size_t> found = counterpart(from, i, to);
    if (found) matches[i] = Match{*found, {from[i], to[*found]}};
    if (!matches[i] || matches[i]->position != i || !matches[i]->translation.identical()) same_ = false;
  }
  return matches;
}

bool ServerRules::described_by(std::span<const std::byte> encoded_description) const {
  return std::ranges::equal(encoded_, encoded_description);
}

void ServerRules::write(const Record& record, WorldState& world) const {
  const Kind* kind = kinds_[static_cast<std::size_t>(record.archetype)];
  if (kind == nullptr) return;
  world.restore(record.entity);
  // What the server's rules have dropped, this build's drawing may still expect.
  const ComponentMask expected =
      same_ ? 0 : kind->present & components_seen(game_->components().types, record.detail);
  for (ComponentMask left = expected; left != 0; left &= left - 1) {
    const int column = std::countr_zero(left);
    world.add(record.entity, column, tuning_.first_value(*kind, column));
  }

  const std::int64_t* words = record.words.data();
  for (ComponentMask left = record.present; left != 0; left &= left - 1) {
    const int column = std::countr_zero(left);
    const WordLayout& layout = codebook_.component(column, record.detail);
    if (const std::optional<Match>& own = components_[column]) {
      std::byte* bytes = world.add(record.entity, own->position, tuning_.first_value(*kind, own->position));
      if (own->translation.identical()) {
        layout.store(words, bytes);
      } else {
        foreign_record_ = codebook_.game().components[column].defaults;
        layout.store(words, foreign_record_.data());
        own->translation.convert(foreign_record_.data(), bytes);
      }
      if ((record.disabled & bit_of(column)) != 0) world.set_enabled(record.entity, own->position, false);
    }
    words += layout.size();
  }
}

void ServerRules::rewrite(const Record& before, const Record& record, WorldState& world) const {
  if (!same_ || before.entity != record.entity || before.detail != record.detail ||
      before.archetype != record.archetype || before.present != record.present ||
      before.disabled != record.disabled || !world.alive(record.entity)) {
    world.destroy(before.entity);
    return write(record, world);
  }
  std::size_t start = 0;
  for (ComponentMask left = record.present; left != 0; left &= left - 1) {
    const int column = std::countr_zero(left);
    const WordLayout& layout = codebook_.component(column, record.detail);
    const std::int64_t* words = record.words.data() + start;
    if (std::mismatch(words, words + layout.size(), before.words.data() + start).first !=
        words + layout.size())
      layout.store(words, world.bytes(record.entity, column));
    start += layout.size();
  }
}

std::optional<WorldEvent> ServerRules::from_server(const WorldEvent& event) const {
  const std::optional<Match>& own = events_[event.type];
  if (!own) return std::nullopt;
  WorldEvent translated = event;
  translated.type = static_cast<std::uint8_t>(own->position);
  translated.payload = default_payload(game_->events().types[own->position]);
  own->translation.convert(event.payload.bytes.data(), translated.payload.bytes.data());
  return translated;
}

std::optional<WorldCommand> ServerRules::to_server(const WorldCommand& command) const {
  const std::optional<Match>& theirs = commands_[command.type];
  if (!theirs) return std::nullopt;
  WorldCommand translated = command;
  translated.type = static_cast<std::uint8_t>(theirs->position);
  translated.payload = default_payload(codebook_.game().commands[theirs->position]);
  theirs->translation.convert(command.payload.bytes.data(), translated.payload.bytes.data());
  return translated;
}

}  // namespace mastaba
