#include "tomb/rules/commands/commands.hpp"

#include "tomb/rules/hero/hero.hpp"
#include "tomb/rules/match/career.hpp"
#include "tomb/rules/match/raid.hpp"

namespace tomb {
namespace {

bool is_walled_in(Actor self) {
  const Box box = self.box();
  for (const EntityId id : self.world().near(obstacle_ref, box)) {
    const Actor other = self.world()[id];
    if (other.enabled<Obstacle>() && !other.get<Obstacle>().one_way && other.box().overlaps(box)) return true;
  }
  return (self.world().terrain().under(box) & solid_tile) != 0;
}

}  // namespace

void choose_colour(ServerActor player, const ChooseColour& choice) {
  match::visitor_of(player).colour = choice.colour;
  player.get<match::Career>().colour = choice.colour;
}

void declare_bot(ServerActor player, const DeclareBot& declaration) {
  if (declaration.is_bot) match::visitor_of(player).is_bot = true;
}

void vote_pause(ServerActor player, const VotePause& vote) {
  // Every window of the account shows the vote, and any of them takes it back.
  const PlayerId account = player.account();
  for (const EntityId id : player.world().all(hero_ref)) {
    const ServerActor seat = player.world()[id];
    if (seat.account() == account) seat.get<match::PauseVote>().wanted = vote.wanted;
  }
}

void set_paused(ServerActor target, const SetPaused& order) {
  const ServerActor phase = match::of(target.world());
  phase.get<match::Match>().paused_by_admin = order.paused;
  if (!order.paused && phase.in(match::paused)) phase.change_state(match::playing);
}

void set_god(ServerActor target, const SetGod& order) {
  if (!target.has<Player>() || target.in(hero::god) == order.granted) return;
  if (order.granted) {
    match::void_run(match::of(target.world()), match::RunStatus::HadGod);
    if (target.in(hero::dead)) hero::respawn(target);
    target.change_state(hero::god);
  } else if (is_walled_in(target)) {
    hero::respawn(target);
  } else {
    target.change_state(hero::jumping);
  }
}

}  // namespace tomb
