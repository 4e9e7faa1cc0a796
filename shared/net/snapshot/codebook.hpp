#pragma once

#include <array>
#include <functional>
#include <vector>

#include "codec/game_description.hpp"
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
  // The base of an entity that the client does not have yet.
  const Record& first(ArchetypeId archetype, Detail detail) const {
    return at(detail).first[static_cast<std::size_t>(archetype)];
  }

  // The world must be of the described game. The caller must seal the record.
  void capture(const WorldState& world, Sighting sighting, Record& record) const;
  // Gives the base's words for another set of components, with defaults for those that it lacks.
  void reshape(const Record& base, ComponentMask present, std::vector<std::int64_t>& words) const;

  // `scratch` is memory to reuse.
  void write_delta(BitWriter& bits, const Record& base, const Record& record, PlayTick now,
                   std::vector<std::int64_t>& scratch) const;
  // Calls spend(column, bits) for all that write_delta would write, but for the few flags that frame it.
  void measure_delta(const Record& base, const Record& record, PlayTick now,
                     std::vector<std::int64_t>& scratch,
                     const std::function<void(std::size_t, std::size_t)>& spend) const;
  // Sets all of `record` but its entity and checksum.
  void read_delta(BitReader& bits, const Record& base, Record& record, PlayTick now) const;

 private:
  struct Tables {
    ComponentMask seen = 0;
    std::size_t x_word = 0;  // of every record; y follows it
    int move_order = 0;
    std::vector<WordLayout> components;
    std::vector<WordLayout> events;
    std::vector<Record> first;
  };

  const Tables& at(Detail detail) const { return tables_[static_cast<std::size_t>(detail)]; }
  Record first_record(std::size_t archetype, Detail detail) const;
  template <class Spend>
  void encode_delta(BitWriter& bits, const Record& base, const Record& record, PlayTick now,
                    std::vector<std::int64_t>& scratch, const Spend& spend) const;

  GameDescription game_;
  WordLayout input_;
  std::vector<WordLayout> commands_;
  std::array<Tables, 2> tables_;
};

}  // namespace mastaba
