#pragma once

#include <cstddef>
#include <limits>
#include <vector>

#include "record/format/stored_world.hpp"
#include "record/migration/recorded_names.hpp"

namespace mastaba {

// What a stored world says of its entities' archetypes and parts, in the file's numbering.
class RecordedEntities {
 public:
  static constexpr std::size_t unknown_kind = std::numeric_limits<std::size_t>::max();

  // Both must outlive it.
  RecordedEntities(const RecordedNames& names, const StoredWorld& stored);

  // Gives unknown_kind for an entity that is gone.
  std::size_t kind_of(EntityId entity) const;
  Parts parts_of(EntityId entity) const;
  // For each archetype, the archetypes of its parts. Where the file lacks the lists they are read from its
  // entities, so a part of which none is left is unknown.
  std::vector<std::vector<std::size_t>> part_lists() const;

 private:
  const RecordedNames& names_;
  const StoredWorld& stored_;
  const Field* archetype_field_;
  std::optional<std::size_t> parts_column_;
};

}  // namespace mastaba
