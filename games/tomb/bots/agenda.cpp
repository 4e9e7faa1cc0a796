#include "tomb/bots/agenda.hpp"

#include <algorithm>

#include "tomb/rules/health.hpp"
#include "tomb/rules/match/match.hpp"

namespace tomb {
namespace {

using navigation::LandmarkId;
using navigation::Traveller;

constexpr int review_interval_ticks = 10;
constexpr int shelf_ticks = 4 * ticks_per_second;
constexpr int ankh_detour_ticks = 240;
constexpr int checkpoint_detour_ticks = 150;
constexpr std::size_t hunt_places = 250;
constexpr std::size_t roam_places = 600;
constexpr Fixed quarry_strays_px = 40;  // before the route is made again

}  // namespace

Agenda::Agenda(const navigation::Graph& graph, std::uint64_t seed)
    : graph_(&graph),
      random_{seed},
      spawns_(graph.landmarks().of_kind(props::spawn)),
      lessons_(graph.landmarks().of_kind(props::lesson)) {}

void Agenda::review(const navigation::Whereabouts& self, std::span<const Foe> foes, Traveller& traveller) {
  const PlayTick now = self.world.now();
  if (errand_ && traveller.is_lost()) {
    shelved_until_[static_cast<std::size_t>(*errand_)] = now + shelf_ticks;
    errand_.reset();
  }
  if (errand_ && now < next_review_) return;
  next_review_ = now + review_interval_ticks;
  if (std::exchange(situation_, self.situation) != self.situation) {
    errand_.reset();
    shelved_until_ = {};
  }
  for (const Errand errand : {Errand::Heal, Errand::Light, Errand::Collect}) {
    if (take_up(errand, self, traveller)) return;
  }
  if (!hunt(self, foes, traveller)) roam(self, traveller);
}

std::vector<LandmarkId> Agenda::landmarks_for(Errand errand, const navigation::Whereabouts& self) const {
  const WorldState& world = self.world;
  const auto& health = world.get<Health>(self.hero);
  const bool raiding = is_raid(world);
  const auto serves = [&](EntityId prop) {
    const State* state = &state_of(world, prop);
    // In an arena, time away from the fight costs more than a death.
    if (errand == Errand::Heal) return state == &props::offered && health.lost_points >= (raiding ? 2 : 4);
    if (errand == Errand::Light) return raiding && state == &props::unlit;
    return raiding && (&archetype_of(world, prop) == &props::relic || state == &props::unsealed);
  };
  std::vector<LandmarkId> found;
  world.each<Behaviour>([&](EntityId prop, const Behaviour& /*behaviour*/) {
    const std::optional<LandmarkId> id = serves(prop) ? graph_->landmarks().of_entity(prop) : std::nullopt;
    if (id) found.push_back(*id);
  });
  if (errand != Errand::Collect) return found;
  for (const LandmarkId id : lessons_) {
    const Move move = graph_->landmarks().find<props::Lesson>(id)->teaches;
    if (self.situation.untaught[static_cast<std::size_t>(move)]) found.push_back(id);
  }
  std::ranges::sort(found);
  return found;
}

bool Agenda::take_up(Errand errand, const navigation::Whereabouts& self, Traveller& traveller) {
  if (self.world.now() < shelved_until_[static_cast<std::size_t>(errand)]) return false;
  std::vector<LandmarkId> wanted = landmarks_for(errand, self);
  if (wanted.empty()) {
    // If the way to it led out of its sight, turning back would bring it into sight again, and so on.
    if (errand_ == errand && errand != Errand::Collect) {
      shelved_until_[static_cast<std::size_t>(errand)] = self.world.now() + shelf_ticks;
    }
    return false;
  }
  if (errand_ == errand && wanted == sought_) return true;
  errand_ = errand;
  sought_ = std::move(wanted);
  navigation::Destination destination{.landmarks = sought_};
  if (errand == Errand::Heal) destination.max_cost_ticks = ankh_detour_ticks;
  if (errand == Errand::Light) destination.max_cost_ticks = checkpoint_detour_ticks;
  traveller.head_for(std::move(destination));
  return true;
}

bool Agenda::hunt(const navigation::Whereabouts& self, std::span<const Foe> foes, Traveller& traveller) {
  const auto distance = [&](const Foe& foe) { return raw_length_squared(foe.box.feet() - self.pose.feet); };
  const Foe* quarry = nullptr;
  for (const Foe& foe : foes) {
    if (foe.is_hero && (quarry == nullptr || distance(foe) < distance(*quarry))) quarry = &foe;
  }
  if (quarry == nullptr) return false;
  const Vec2 point = navigation::floor_below(graph_->stage(), quarry->box.feet());
  const bool on_track =
      traveller.is_searching() || (!traveller.is_done() && length(point - point_) < quarry_strays_px);
  if (errand_ == Errand::Hunt && on_track) return true;
  errand_ = Errand::Hunt;
  point_ = point;
  traveller.head_for({.point = point, .max_places = hunt_places});
  return true;
}

// Rivals appear at spawns, so that is where to look for them.
void Agenda::roam(const navigation::Whereabouts& self, Traveller& traveller) {
  if (errand_ >= Errand::Hunt && !traveller.is_done()) return;
  errand_ = Errand::Roam;
  point_ = self.pose.feet + Vec2{random_.between(-96, 96), 0};
  if (!is_raid(self.world) && !spawns_.empty()) {
    point_ =
        graph_->landmarks()[spawns_[random_.between(0, static_cast<int>(spawns_.size()) - 1)]].extent.feet();
  }
  traveller.head_for({.point = point_, .max_places = roam_places});
}

}  // namespace tomb
