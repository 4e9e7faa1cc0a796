// A raid's lives are shared. A hero who has spent its share is entombed, and costs the team no more.

#include <algorithm>
#include <set>

#include "tomb/rules/events.hpp"
#include "tomb/rules/hero/hero.hpp"
#include "tomb/rules/match/raid.hpp"
#include "tomb/rules/match/visitor.hpp"

namespace tomb::match {
namespace {

bool can_help(ServerActor hero) { return hero.get<Player>().connected && !is_entombed(hero); }

// Null unless the account has died.
Ledger::Entry* known_entry_of(ServerActor hero) {
  auto* ledger = of(hero.world()).find<Ledger>();
  if (ledger == nullptr) return nullptr;
  auto* const known = std::ranges::find(ledger->entries, hero.account(), &Ledger::Entry::account);
  return known != ledger->entries.end() ? known : nullptr;
}

// Null if the ledger is full.
Ledger::Entry* entry_of(ServerActor hero) {
  if (Ledger::Entry* known = known_entry_of(hero)) return known;
  const ServerActor match = of(hero.world());
  (match.has<Ledger>() ? match.get<Ledger>() : match.add(Ledger{})).entries.push({hero.account()});
  return known_entry_of(hero);
}

// It is rounded up, but is never all of them.
int share_of_lives(ServerContext world) {
  std::set<PlayerId> present;
  for (const EntityId id : world.all(hero_ref)) {
    if (world[id].get<Player>().connected) present.insert(world[id].account());
  }
  const int accounts = std::max(static_cast<int>(present.size()), 1);
  const int lives = world.tuning<RaidTuning>().lives;
  return std::min((lives + accounts - 1) / accounts, lives - 1);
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
  if (!is_clear) return;
  footing = hero.position();
  raider_of(hero).moved_at = hero.now();
}

void set_free(ServerActor hero, Vec2 feet) {
  hero::respawn_at(hero, feet);
  hero.emit(News{Deed::Freed, hero.get<Player>().name});
}

void entomb(ServerActor hero) {
  Raider& raider = hero.get<Raider>();
  raider.is_entombed = true;
  raider.freeing_ticks = 0;
  if (!hero.in(hero::dead)) hero.change_state(hero::dead);
  hero.detach();
  hero.teleport(raider.footing);
  velocity(hero) = {};
  hero.emit(News{Deed::Entombed, hero.get<Player>().name});
}

struct Helpers {
  int count = 0;
  PlayTick moved_at;  // the last time that a person among them did
};

Helpers helpers_in(ServerContext world) {
  Helpers helpers;
  for (const EntityId id : world.all(hero_ref)) {
    if (!can_help(world[id])) continue;
    ++helpers.count;
    const auto* raider = world[id].find<Raider>();
    if (raider != nullptr && is_person(world[id]))
      helpers.moved_at = std::max(helpers.moved_at, raider->moved_at);
  }
  return helpers;
}

void await_help(ServerActor hero, const Helpers& helpers) {
  const ServerContext world = hero.world();
  const auto& tuning = hero.tuning<RaidTuning>();
  const Box reach = hero.box().grown({tuning.free_reach_px, tuning.free_reach_px});
  const bool is_attended = std::ranges::any_of(world.near(hero_ref, reach), [&](EntityId id) {
    return can_help(world[id]) && !world[id].in(hero::dead);
  });
  int& freeing_ticks = hero.get<Raider>().freeing_ticks;
  freeing_ticks = is_attended ? freeing_ticks + 1 : 0;
  // Bots may find no way back to a sarcophagus, and a person may be away from the keys.
  const bool is_abandoned =
      std::min(hero.ticks_in_state(), hero.now() - helpers.moved_at) >= tuning.abandoned_ticks;
  if (freeing_ticks >= tuning.free_ticks) {
    set_free(hero, hero.position());
  } else if (helpers.count == 0 || is_abandoned) {
    hero::respawn(hero);
  }
}

}  // namespace

Raider& raider_of(ServerActor hero) {
  if (auto* known = hero.find<Raider>()) return *known;
  ++of(hero.world()).get<Raid>().enlisted;
  hero.add(
      Raider{.came_late = is_late(of(hero.world())), .footing = hero.position(), .moved_at = hero.now()});
  const Ledger::Entry* entry = known_entry_of(hero);
  if (entry != nullptr && entry->is_entombed) entomb(hero);
  return hero.get<Raider>();
}

void lose_life(ServerActor self, const HeroDied& death) {
  const ServerContext world = self.world();
  const ServerActor hero = world[death.victim];
  raider_of(hero);
  Ledger::Entry* entry = entry_of(hero);
  const bool is_over_share = entry == nullptr || entry->lives_lost >= share_of_lives(world);
  const bool has_helper = helpers_in(world).count > (can_help(hero) ? 1 : 0);
  if (is_over_share && has_helper && !world.setup().endless) {
    if (entry != nullptr) entry->is_entombed = true;
    entomb(hero);
    return;
  }
  int& lives = self.get<Raid>().lives;
  if (lives == 0) return;
  if (entry != nullptr) ++entry->lives_lost;
  --lives;
}

void tend_raiders(ServerContext world) {
  const Helpers helpers = helpers_in(world);
  for (const EntityId id : world.all(hero_ref)) {
    const ServerActor hero = world[id];
    // A seat that was dropped in the match before has a hero too, who may never come.
    if (!hero.has<Raider>() && !hero.get<Player>().connected) continue;
    if (raider_of(hero).is_entombed) {
      await_help(hero, helpers);
    } else {
      note_footing(hero);
    }
  }
}

void open_sarcophagus(ServerActor hero) {
  if (!is_entombed(hero)) return;
  hero.get<Raider>().is_entombed = false;
  if (Ledger::Entry* entry = known_entry_of(hero)) entry->is_entombed = false;
}

void free_entombed(ServerContext world) {
  for (const EntityId id : world.all(hero_ref)) {
    if (is_entombed(world[id])) set_free(world[id], raid_rules.place_to_spawn(world[id]));
  }
}

}  // namespace tomb::match
