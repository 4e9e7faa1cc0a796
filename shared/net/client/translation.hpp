#pragma once

#include <optional>
#include <vector>

#include "net/protocol/packets.hpp"
#include "sim/renaming.hpp"

// Reads the server's data by name, so a client with other rules can still play.

namespace mastaba {

// Whether the two are laid out alike and mean the same, though one may be a renaming of the other.
bool same_field(const Field& from, const Field& to);
// Whether a value of the one kind can be kept in a field of the other.
bool carries_over(FieldKind from, FieldKind to);
// The value of the enum `to` that has the name which `from` gives to `value`.
std::optional<std::int64_t> translated_value(const Field& from, const Field& to, std::int64_t value);

// The place in `to` of what has the name of `from[position]`, now or formerly. Only this build's side of the
// two has former names.
template <class List>
std::optional<std::size_t> counterpart(const List& from, std::size_t position, const List& to) {
  const auto& item = from[position];
  std::optional<std::size_t> found = position_known_as(to, item.name);
  for (const std::string& former : item.former_names) {
    if (!found) found = position_known_as(to, former);
  }
  if (!found || to[*found].name == item.name) return found;
  // Whatever has the very name comes before a former one.
  const bool is_taken =
      std::ranges::any_of(from, [&](const auto& other) { return other.name == to[*found].name; });
  return is_taken ? std::nullopt : found;
}

// Between two builds' ideas of one struct.
class Translation {
 public:
  Translation(const Description& from, const Description& to);

  bool identical() const { return identical_; }
  // A field that `from` lacks, or whose enum value `to` cannot name, keeps what it has.
  void convert(const std::byte* from, std::byte* to) const;

 private:
  const Description* to_;
  std::vector<std::pair<const Field*, const Field*>> pairs_;
  bool identical_;
};

// The server's game, as this build understands it.
class ServerRules {
 public:
  // Throws InputError for a malformed description.
  ServerRules(const Game& game, std::span<const std::byte> encoded_description);

  bool described_by(std::span<const std::byte> encoded_description) const;
  const Codebook& codebook() const { return codebook_; }
  const Tuning& tuning() const { return tuning_; }
  // Whether this build's rules give the server's results.
  bool same() const { return same_; }

  bool is_player(const Record& record) const { return (record.present & player_) != 0; }
  // Puts the entity into `world`, unless this build has no such archetype.
  void write(const Record& record, WorldState& world) const;
  // The same for a world that holds `before`, of the same slot, and faster.
  void rewrite(const Record& before, const Record& record, WorldState& world) const;
  std::optional<WorldEvent> from_server(const WorldEvent& event) const;
  std::optional<WorldCommand> to_server(const WorldCommand& command) const;

 private:
  struct Match {
    std::size_t position;  // in the other side's list
    Translation translation;
  };
  using Matches = std::vector<std::optional<Match>>;

  Matches match(std::span<const Description> from, std::span<const Description> to);

  const Game* game_;
  std::vector<std::byte> encoded_;
  Codebook codebook_;
  Tuning tuning_;
  bool same_;
  ComponentMask player_ = 0;  // among the server's components
  Matches components_;
  Matches events_;
  Matches commands_;
  std::vector<const Kind*> kinds_;
  mutable std::vector<std::byte> foreign_record_;
};

}  // namespace mastaba
