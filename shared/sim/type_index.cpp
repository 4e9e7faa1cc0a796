#include "mastaba/detail/type_index.hpp"

#include <stdexcept>

namespace mastaba {

TypeIndex::TypeIndex(std::span<const Description> types) {
  if (types.size() > max_types) throw std::logic_error("a game's list holds at most 64 types");
  for (const Description& type : types) {
    for (const Description& earlier : types.first(&type - types.data())) {
      if (earlier.name == type.name || earlier.key == type.key) {
        throw std::logic_error("the game lists two types as '" + type.name + "'; rename one");
      }
    }
  }
  // A few thousand tries at worst find a multiplier under which no two keys meet.
  while (!try_to_place(types)) multiplier_ += 0x9E37'79BAU;
}

bool TypeIndex::try_to_place(std::span<const Description> types) {
  entries_ = {};
  for (std::uint32_t position = 0; position < types.size(); ++position) {
    Entry& entry = entries_[slot(types[position].key)];
    if (entry.key != 0) return false;
    entry = {types[position].key, position};
  }
  return true;
}

void TypeIndex::refuse(std::string_view name) {
  throw std::logic_error("'" + std::string(name) +
                         "' is missing from the game's lists: add it to the components, channels, events, "
                         "tuning or commands of its GameDefinition");
}

}  // namespace mastaba
