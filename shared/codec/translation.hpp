#pragma once

#include <optional>
#include <vector>

#include "codec/game_description.hpp"
#include "sim/renaming.hpp"

// Converts data by name between two builds of a game: from a server to a client with other rules, or from a
// recording to the build that reads it.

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
  // An item that has the name at present takes precedence over one that had it formerly.
  const bool is_taken =
      std::ranges::any_of(from, [&](const auto& other) { return other.name == to[*found].name; });
  return is_taken ? std::nullopt : found;
}

// Converts one struct between two builds.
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

// Matches two builds' lists of components, events or commands. Both lists must outlive it.
class ListTranslation {
 public:
  struct Match {
    std::size_t position;  // in the list `to`
    Translation translation;
  };

  ListTranslation(std::span<const Description> from, std::span<const Description> to);

  bool identical() const { return identical_; }
  // Nothing for a type that `to` lacks.
  const std::optional<Match>& operator[](std::size_t from_position) const { return matches_[from_position]; }
  // Pairs two types whatever they are called.
  void pair(std::size_t position, const Description& from);

  // Takes a WorldEvent or a WorldCommand.
  template <class Message>
  std::optional<Message> convert(const Message& message) const {
    const std::optional<Match>& match = matches_[message.type];
    if (!match) return std::nullopt;
    Message converted = message;
    converted.type = static_cast<std::uint8_t>(match->position);
    converted.payload = default_payload(to_[match->position]);
    match->translation.convert(message.payload.bytes.data(), converted.payload.bytes.data());
    return converted;
  }

 private:
  std::span<const Description> to_;
  std::vector<std::optional<Match>> matches_;
  bool identical_;
};

}  // namespace mastaba
