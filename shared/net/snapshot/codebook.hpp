#pragma once

#include <array>
#include <vector>

#include "codec/words.hpp"
#include "net/snapshot/record.hpp"

namespace mastaba {

// How a game's data is packed. Both sides derive it from the server's description, and from nothing else.
class Codebook {
 public:
  explicit Codebook(GameDescription game);
  Codebook(const Codebook&) = delete;
  Codebook& operator=(const Codebook&) = delete;

  const GameDescription& game() const { return game_; }
  const WordLayout& input() const { return input_; }
  std::span<const WordLayout> commands() const { return commands_; }
  const WordLayout& component(std::size_t column, Detail detail) const {
    return at(detail).components[column];
  }
  std::span<const WordLayout> events(Detail detail) const { return at(detail).events; }
  ComponentMask seen(Detail detail) const { return at(detail).seen; }
  int state_bits() const { return state_bits_; }
  // The base of an entity that the client does not have yet.
  const Row& first(ArchetypeId archetype, Detail detail) const {
    return at(detail).first[static_cast<std::size_t>(archetype)];
  }

  // The same row with another set of components, and defaults for those that it lacks.
  Row reshaped(const Row& row, Detail detail, ComponentMask present) const;
  std::uint64_t hash_of(const Row& row, Detail detail) const;
  // Gives the row's words with the pose in its places.
  void unpack(const Record& record, std::vector<std::int64_t>& words) const;

 private:
  struct Tables {
    ComponentMask seen = 0;
    std::vector<WordLayout> components;
    std::vector<WordLayout> events;
    std::vector<Row> first;
  };

  const Tables& at(Detail detail) const { return tables_[static_cast<std::size_t>(detail)]; }
  Row first_row(const GameDescription::FirstValues& values, Detail detail) const;

  GameDescription game_;
  WordLayout input_;
  std::vector<WordLayout> commands_;
  std::array<Tables, 2> tables_;
  int state_bits_ = 0;
};

}  // namespace mastaba
