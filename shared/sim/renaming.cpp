#include "sim/renaming.hpp"

#include <fmt/core.h>

#include <set>
#include <stdexcept>

namespace mastaba {
namespace {

void claim_former_name(std::set<std::string_view>& taken, std::string_view name, std::string_view owner) {
  const bool is_new = taken.insert(name).second;
  if (is_new) return;
  throw std::logic_error(fmt::format(
      "the game's definition is wrong: '{}' cannot be a former name of '{}', because that name is "
      "in use, and a save could mean either",
      name, owner));
}

template <class List>
void require_distinct_in(const List& list) {
  std::set<std::string_view> taken;
  for (const auto& item : list) taken.insert(item.name);
  for (const auto& item : list) {
    for (const std::string& name : item.former_names) claim_former_name(taken, name, item.name);
  }
}

void require_distinct_values(const Field& field) {
  if (field.former_values.empty()) return;
  std::set<std::string_view> taken(field.value_names.begin(), field.value_names.end());
  for (const auto& [name, value] : field.former_values) {
    claim_former_name(taken, name, field.value_names.at(value));
  }
}

}  // namespace

std::optional<std::int64_t> value_known_as(const Field& field, std::string_view name) {
  const auto present = std::ranges::find(field.value_names, name);
  if (present != field.value_names.end()) return present - field.value_names.begin();
  const auto former = std::ranges::find(field.former_values, name, &Field::FormerValue::name);
  if (former != field.former_values.end()) return former->value;
  return std::nullopt;
}

const Kind* kind_known_as(const Game& game, std::string_view name) {
  for (const Kind& kind : game.kinds()) {
    if (kind.archetype->name == name || holds_name(kind.archetype->formerly, name)) return &kind;
  }
  return nullptr;
}

// Archetypes, states, modules and modes are covered as the values of the engine's own components.
void require_distinct_former_names(const Game& game) {
  for (const TypeTable* table :
       {&game.components(), &game.events(), &game.commands(), &game.tuning_sections()}) {
    require_distinct_in(table->types);
    for (const Description& type : table->types) {
      require_distinct_in(type.fields);
      for (const Field& field : type.fields) require_distinct_values(field);
    }
  }
}

}  // namespace mastaba
