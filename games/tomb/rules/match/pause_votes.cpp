#include <algorithm>
#include <map>

#include "tomb/rules/match/match.hpp"

namespace tomb::match {
namespace {

void publish_tally(ServerActor self) {
  const PauseTally tally = count_pause_votes(self.world());
  if (tally.votes > 0) {
    self.add(tally);
  } else {
    self.remove<PauseTally>();
  }
}

}  // namespace

const Service vote_counting{.update = publish_tally};

PauseTally count_pause_votes(ServerContext world) {
  const auto heroes = world.all(hero_ref);
  // This runs in every tick, and in most of them nobody votes.
  if (std::ranges::none_of(heroes, [&](EntityId id) { return world[id].get<PauseVote>().wanted; })) return {};
  std::map<PlayerId, bool> accounts;
  for (const EntityId id : heroes) {
    const ServerActor hero = world[id];
    if (!hero.get<Player>().connected || hero.get<Player>().server_bot) continue;
    accounts[hero.account()] |= hero.get<PauseVote>().wanted;
  }
  const auto votes = std::ranges::count_if(accounts, [](const auto& account) { return account.second; });
  return {.votes = static_cast<std::int32_t>(votes), .voters = static_cast<std::int32_t>(accounts.size())};
}

}  // namespace tomb::match
