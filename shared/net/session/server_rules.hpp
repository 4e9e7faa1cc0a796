#pragma once

#include <optional>
#include <vector>

#include "codec/translation.hpp"
#include "net/snapshot/codebook.hpp"

namespace mastaba {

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

  bool is_player(const Record& record) const { return (record.row->present & player_) != 0; }
  // Puts the entity into `world`, unless this build has no such archetype.
  void write(const Record& record, WorldState& world) const;
  // Does the same faster, for a world that holds `before` in that slot.
  void rewrite(const Record& before, const Record& record, WorldState& world) const;
  std::optional<WorldEvent> from_server(const WorldEvent& event) const { return events_.convert(event); }
  std::optional<WorldCommand> to_server(const WorldCommand& command) const {
    return commands_.convert(command);
  }

 private:
  const Game* game_;
  std::vector<std::byte> encoded_;
  Codebook codebook_;
  Tuning tuning_;
  ComponentMask player_ = 0;  // among the server's components
  ListTranslation components_;
  ListTranslation events_;
  ListTranslation commands_;
  bool same_;
  std::vector<const Kind*> kinds_;
  // Memory to reuse.
  mutable std::vector<std::int64_t> words_;
  mutable std::vector<std::byte> foreign_record_;
};

}  // namespace mastaba
