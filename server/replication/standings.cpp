#include "server/replication/standings.hpp"

#include <algorithm>

namespace mastaba {

void Standings::update(const WorldState& world) {
  rank_players(world, sorted_);
  places_.resize(world.slots().size());
  for (std::size_t place = 0; place < sorted_.size(); ++place) {
    places_[sorted_[place].entity.index] = static_cast<std::uint16_t>(place);
  }
  for (Cached& cached : messages_) cached.stale = true;
}

const SharedMessage& Standings::message(bool everyone, MessageWriter& writer) {
  Cached& cached = messages_[everyone ? 1 : 0];
  if (!cached.stale) return cached.message;
  cached.stale = false;

  const std::size_t count =
      std::min<std::size_t>(sorted_.size(), everyone ? max_players_in_room : Leaderboard::max_leaders);
  std::vector<flatbuffers::Offset<wire::Standing>> tables;
  for (const Standing& standing : std::span(sorted_).first(count)) tables.push_back(writer.add(standing));
  const auto leaders = wire::CreateLeaders(writer.builder(), static_cast<std::int32_t>(sorted_.size()),
                                           writer.builder().CreateVector(tables));
  const Bytes fresh = writer.finish(wire::Type::Leaders, leaders);
  if (!cached.message || !std::ranges::equal(*cached.message, fresh)) cached.message = share_message(fresh);
  return cached.message;
}

const Standing* Standings::of(EntityId player) const {
  if (player.index >= places_.size() || places_[player.index] >= sorted_.size()) return nullptr;
  const Standing& standing = sorted_[places_[player.index]];
  return standing.entity == player ? &standing : nullptr;
}

}  // namespace mastaba
