// A raid's lives are shared. A hero who has spent its share is entombed, and costs the team no more.

#include <algorithm>

#include "tomb/rules/events.hpp"
#include "tomb/rules/hero/hero.hpp"
#include "tomb/rules/match/raid.hpp"
#include "tomb/rules/match/visitor.hpp"

namespace tomb::match {
namespace {

bool can_help(ServerActor hero) { return hero.get<Player>().connected && !is_entombed(hero); }

template <class Accept>
bool has_helper(ServerActor hero, Accept accept) {
  const ServerContext world = hero.world();
  return std::ranges::any_of(world.all(hero_ref), [&](EntityId id) {
    return id != hero.id() && can_help(world[id]) && accept(world[id]);
  });
}

bool has_helper(ServerActor hero) {
  return has_helper(hero, [](Actor /*any*/) { return true; });
}

// It is rounded up, but is never all of them.
int share_of_lives(ServerContext world) {
  const auto present = std::ranges::count_if(world.all(hero_ref),
                                             [&](EntityId id) { return world[id].get<Player>().connected; });
  const int heroes = std::max(static_cast<int>(present), 1);
  const int lives = world.tuning<RaidTuning>().lives;
  return std::min((lives + heroes - 1) / heroes, lives - 1);
}

void spend_life(ServerActor hero) {
  int& lives = of(hero.world()).get<Raid>().lives;
  if (lives == 0) return;
  ++raider_of(hero).lives_lost;
  --lives;
}

void note_footing(ServerActor hero) {
  constexpr Fixed stride_px = 16;  // so that it is not sent anew in every tick
  constexpr Vec2 clearance_px{8, 0};
  Vec2& footing = raider_of(hero).footing;
  if (!on_floor(hero) || hero.get<Position>().parent || length(hero.position() - footing) < stride_px) return;
  const Box standing = Box::standing_at(hero.position(), hero::size_px);
  const Terrain& terrain = hero.world().terrain();
  const bool is_clear = (terrain.under(standing) & solid_tile) == 0 &&
                        (terrain.under(standing.grown(clearance_px)) & spikes_tile) == 0;
  if (is_clear) footing = hero.position();
}

void set_free(ServerActor hero, Vec2 feet) {
  hero::respawn_at(hero, feet);
  hero.emit(News{Deed::Freed, hero.get<Player>().name});
}

void await_help(ServerActor hero) {
  const auto& tuning = hero.tuning<RaidTuning>();
  const Box reach = hero.box().grown({tuning.free_reach_px, tuning.free_reach_px});
  const bool is_attended =
      has_helper(hero, [&](Actor other) { return !other.in(hero::dead) && other.box().overlaps(reach); });
  int& freeing_ticks = raider_of(hero).freeing_ticks;
  freeing_ticks = is_attended ? freeing_ticks + 1 : 0;
  if (freeing_ticks >= tuning.free_ticks) {
    set_free(hero, hero.position());
  } else if (!has_helper(hero)) {
    hero::respawn(hero);
  } else if (hero.ticks_in_state() >= tuning.bot_rescue_ticks && is_person(hero) &&
             !has_helper(hero, [](Actor other) { return is_person(other); })) {
    // Bots may find no way back to a sarcophagus, and cannot go on without a person.
    spend_life(hero);
    hero::respawn(hero);
  }
}

}  // namespace

Raider& raider_of(ServerActor hero) {
  if (auto* known = hero.find<Raider>()) return *known;
  const ServerContext world = hero.world();
  auto& raid = of(world).get<Raid>();
  ++raid.enlisted;
  // A newcomer answers for the lives of those who have left, so leaving and returning earns no new share.
  int unclaimed = world.tuning<RaidTuning>().lives - raid.lives;
  for (const EntityId id : world.all(hero_ref)) {
    if (const auto* other = world[id].find<Raider>()) unclaimed -= other->lives_lost;
  }
  return hero.add(Raider{.lives_lost = std::max(unclaimed, 0), .footing = hero.position()});
}

void lose_life(ServerActor self, const HeroDied& death) {
  const ServerActor hero = self.world()[death.victim];
  const bool is_over_share = raider_of(hero).lives_lost >= share_of_lives(self.world());
  if (!is_over_share || !has_helper(hero) || self.world().setup().endless) {
    spend_life(hero);
    return;
  }
  Raider& raider = raider_of(hero);
  raider.is_entombed = true;
  raider.freeing_ticks = 0;
  hero.detach();
  hero.teleport(raider.footing);
  velocity(hero) = {};
  hero.emit(News{Deed::Entombed, hero.get<Player>().name});
}

void tend_raider(ServerActor hero) {
  if (raider_of(hero).is_entombed) {
    await_help(hero);
  } else {
    note_footing(hero);
  }
}

void free_entombed(ServerContext world) {
  for (const EntityId id : world.all(hero_ref)) {
    if (is_entombed(world[id])) set_free(world[id], raid_rules.place_to_spawn(world[id]));
  }
}

}  // namespace tomb::match
