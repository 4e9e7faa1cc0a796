#include "tomb/bots/companion.hpp"

#include "tomb/rules/match/raid.hpp"
#include "tomb/rules/match/visitor.hpp"

namespace tomb {
namespace {

using navigation::Whereabouts;

constexpr Fixed rescue_of_bot_px = 320;  // for a person it goes any distance
constexpr Fixed gate_noticed_px = 128;
constexpr Fixed gate_left_px = 480;
constexpr Fixed at_switch_px = 40;

// Accept takes a teammate's entity and its Raider.
template <class Accept>
EntityId nearest_teammate(const Whereabouts& self, Accept accept) {
  std::optional<std::pair<Fixed, EntityId>> nearest;
  self.world.each<Player, match::Raider>(
      [&](EntityId hero, const Player& player, const match::Raider& raider) {
        if (hero == self.hero || !player.connected || !accept(hero, raider)) return;
        const std::pair candidate{block_distance_px(raider.footing, self.pose.feet), hero};
        if (!nearest || candidate < *nearest) nearest = candidate;
      });
  return nearest ? nearest->second : EntityId{};
}

int count_bots_before(const Whereabouts& self) {
  int count = 0;
  self.world.each<Player>([&](EntityId hero, const Player& /*any*/) {
    if (hero < self.hero && !match::is_person(self.world, hero) && !match::is_entombed(self.world, hero))
      ++count;
  });
  return count;
}

int side_of(const Box& gate, Vec2 point) {
  const Axis across = gate.size().x <= gate.size().y ? Axis::X : Axis::Y;
  const Fixed past_px = gate.size()[across] / 2 + 8;
  const Fixed offset_px = point[across] - gate.centre()[across];
  return abs(offset_px) < past_px ? 0 : sign(offset_px);
}

}  // namespace

std::optional<Errand> Companion::errand(const Whereabouts& self) {
  const WorldState& world = self.world;
  const auto footing_of = [&](EntityId hero) { return world.get<match::Raider>(hero).footing; };
  const EntityId entombed = nearest_teammate(self, [&](EntityId hero, const match::Raider& raider) {
    return raider.is_entombed && (match::is_person(world, hero) ||
                                  block_distance_px(raider.footing, self.pose.feet) < rescue_of_bot_px);
  });
  if (entombed) return Errand{.point = footing_of(entombed)};

  const EntityId person = nearest_teammate(
      self, [&](EntityId hero, const match::Raider& /*any*/) { return match::is_person(world, hero); });
  if (!person) return std::nullopt;
  const int place_in_line = count_bots_before(self);
  if (auto holding = place_in_line == 0 ? hold_switch(self, person) : std::nullopt) return holding;
  return Errand{.point = footing_of(person), .near_enough_px = 40 + 16 * (place_in_line % 6)};
}

bool Companion::is_needed_at(const WorldState& world, EntityId gate, EntityId person) {
  const Box box = world.box(gate);
  const Vec2 middle = world.box(person).centre();
  if (block_distance_px(middle, box.centre()) > (gate == held_gate_ ? gate_left_px : gate_noticed_px))
    return false;
  const int side = side_of(box, middle);
  if (side == 0) return gate == held_gate_ || !approached_from_.contains(gate);
  return approached_from_.try_emplace(gate, side).first->second == side;
}

std::optional<Errand> Companion::hold_switch(const Whereabouts& self, EntityId person) {
  EntityId needed;
  self.world.each<props::Gate>([&](EntityId gate, const props::Gate& /*any*/) {
    if (is_needed_at(self.world, gate, person)) needed = gate;
  });
  held_gate_ = needed;
  const std::optional<navigation::LandmarkId> gate = landmarks_->of_entity(needed);
  if (!gate) return std::nullopt;
  const navigation::Channels channel = landmarks_->channel_of(*gate);
  Errand errand{.landmarks = landmarks_->switches_of(channel), .barred = channel};
  for (const navigation::LandmarkId id : errand.landmarks) {
    const Vec2 plate = (*landmarks_)[id].extent.feet();
    if (block_distance_px(plate, self.pose.feet) < at_switch_px)
      return Errand{.point = plate, .is_urgent = true};
  }
  return errand.landmarks.empty() ? std::nullopt : std::optional(errand);
}

}  // namespace tomb
