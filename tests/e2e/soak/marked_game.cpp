#include "tests/e2e/soak/marked_game.hpp"

#include "mastaba/sim/actor.hpp"
#include "tests/support/harness/harness.hpp"
#include "tomb/rules/tomb.hpp"

namespace mastaba::test {
namespace {

void ring(ServerActor target, const Bell& bell) { target.emit(bell); }
void give_receipt(ServerActor player, const Receipt& receipt) { player.emit(receipt); }
void end_level(ServerActor target, const EndLevel& /*command*/) {
  target.world().progress().wants_next_level = true;
}

GameDefinition marked_definition() {
  GameDefinition marked = tomb::game().definition();
  for (const auto& type : types<Bell, Receipt>()) marked.events.push_back(type);
  marked.commands.insert(marked.commands.end(),
                         {sent_by<ring>(Sender::Server), sent_by<give_receipt>(Sender::Player),
                          sent_by<end_level>(Sender::Server)});
  return marked;
}

Round marked_round(Level level) {
  return round_on(std::move(level), {{"match.countdown_ticks", 30}, {"match.results_ticks", 7200}},
                  &marked_game());
}

}  // namespace

const Game& marked_game() {
  static const Game game(marked_definition());
  return game;
}

const std::vector<Round>& marked_rounds() {
  static const std::vector rounds{marked_round(tomb_level("arena")), marked_round(heavy_level(1)),
                                  marked_round(tomb_level("crypt"))};
  return rounds;
}

}  // namespace mastaba::test
