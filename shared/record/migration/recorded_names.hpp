#pragma once

#include <optional>
#include <vector>

#include "codec/game_description.hpp"
#include "codec/translation.hpp"

namespace mastaba {

// What a file's components and archetypes are in this build, by their present or former names.
class RecordedNames {
 public:
  struct OwnColumn {
    std::size_t column;
    Translation translation;
  };

  // Both must outlive it.
  RecordedNames(const Game& game, const GameDescription& recorded);

  const Game& game() const { return game_; }
  const GameDescription& recorded() const { return recorded_; }

  // Null if this build has no such thing.
  const OwnColumn* own_column(std::size_t recorded_column) const;
  const Kind* own_kind(std::size_t recorded_kind) const;
  // The columns in this build's numbering, without those that it lacks.
  ComponentMask own_columns(ComponentMask recorded_columns) const;
  std::optional<std::size_t> recorded_column(std::size_t own_column) const;
  // The value with which the file's archetype starts the file's component. Null if the file does not say.
  const std::byte* recorded_first_value(std::size_t recorded_kind, std::size_t recorded_column) const;

  // Whether the file's commands and hashes hold for this build, as far as its data can tell. Since then,
  // things may have been renamed, commands may have gained fields at their ends, and unhashed components may
  // have come and gone.
  bool same_data() const;

 private:
  bool same_components() const;
  bool same_archetype(std::size_t position) const;

  const Game& game_;
  const GameDescription& recorded_;
  std::vector<std::optional<OwnColumn>> columns_;
  std::vector<const Kind*> kinds_;
};

}  // namespace mastaba
