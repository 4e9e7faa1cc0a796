#include "server/room/rotation.hpp"

namespace mastaba {
namespace {

// This place is recorded for a room that stays on the map of a save.
constexpr std::uint32_t place_of_saved_round = UINT32_MAX;

}  // namespace

std::span<const Round> Rotation::rounds() const {
  if (saved_round_) return {&*saved_round_, 1};
  return options_.rotation;
}

// A map may stand in a rotation twice, so the search starts at the room's own place.
std::optional<std::uint32_t> Rotation::place_of(const Round& round) const {
  for (std::size_t ahead = 0; ahead < rounds().size(); ++ahead) {
    const std::size_t place = (note_.round + ahead) % rounds().size();
    if (rounds()[place].is_like(round)) return static_cast<std::uint32_t>(place);
  }
  return std::nullopt;
}

std::uint32_t Rotation::next_place(const Round& present) const {
  if (next == Next::FirstRound) return 0;
  const std::optional<std::uint32_t> place = place_of(present);
  if (next == Next::SameRound && place) return *place;
  return (place.value_or(note_.round) + 1) % static_cast<std::uint32_t>(rounds().size());
}

void Rotation::move_to(const Round& round, std::optional<std::uint32_t> place) {
  if (place) next = Next::FollowingRound;
  const std::uint32_t former_place = note_.round == place_of_saved_round ? 0 : note_.round;
  const bool is_saved_round = saved_round_ && saved_round_->is_like(round);
  note_.round = is_saved_round ? place_of_saved_round : place.value_or(former_place);
}

void Rotation::resume(const Round& present) {
  saved_round_.reset();
  if (!options_.names_map && (note_.from_save || note_.round == place_of_saved_round)) saved_round_ = present;
}

void Rotation::reconfigure(const RoomOptions& options) {
  const Tuning& tuning = options.rotation.at(0).stage->tuning();
  if (options.names_map) saved_round_.reset();
  if (!saved_round_ || tuning == options_.rotation.at(0).stage->tuning()) return;
  const Stage& stage = *saved_round_->stage;
  saved_round_->stage = std::make_shared<const Stage>(stage.game(), stage.level(), tuning);
}

}  // namespace mastaba
