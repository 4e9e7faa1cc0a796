#include "tests/e2e/soak/marked_game.hpp"

#include "duneball.hpp"
#include "level/load.hpp"
#include "mastaba/sim/actor.hpp"
#include "tests/support/harness/harness.hpp"
#include "tomb/bots/bots.hpp"
#include "tomb/rules/tomb.hpp"

namespace mastaba::test {
namespace {

void ring(ServerActor target, const Bell& bell) { target.emit(bell); }
void give_receipt(ServerActor player, const Receipt& receipt) { player.emit(receipt); }
void end_level(ServerActor target, const EndLevel& /*command*/) {
  target.world().progress().wants_next_level = true;
}

GameDefinition marked_definition(const Game& game) {
  GameDefinition marked = game.definition();
  for (const auto& type : types<Bell, Receipt>()) marked.events.push_back(type);
  marked.commands.insert(marked.commands.end(),
                         {sent_by<ring>(Sender::Server), sent_by<give_receipt>(Sender::Player),
                          sent_by<end_level>(Sender::Server)});
  return marked;
}

Payload steer_hero(Random& random) {
  tomb::Input input;
  input.stick_x = static_cast<std::int8_t>(random.between(-1, 1) * tomb::Input::full_tilt);
  input.jump_held = random.one_in(2);
  return Payload::of(input);
}

Payload steer_runner(Random& random) {
  return Payload::of(duneball::Input{.walk = math::direction(random.between(0, 359)),
                                     .aim = math::direction(random.between(0, 359)),
                                     .shoots = random.one_in(2)});
}

}  // namespace

const MarkedGame& marked_tomb() {
  static MarkedGame marked{Game(marked_definition(tomb::game())), tomb::bots(), steer_hero};
  if (!marked.rounds.empty()) return marked;
  for (const Level& level : {tomb_level("arena"), heavy_level(1), tomb_level("crypt")}) {
    marked.rounds.push_back(
        round_on(level, {{"match.countdown_ticks", 30}, {"match.results_ticks", 7200}}, &marked.game));
  }
  return marked;
}

const MarkedGame& marked_duneball() {
  static MarkedGame marked{Game(marked_definition(duneball::game())), duneball::bots(), steer_runner};
  if (!marked.rounds.empty()) return marked;
  const Level dunes = load_level("dunes", duneball::game().definition().maps);
  for (const Level& level : {dunes, with_noise(dunes, 100, 1), dunes})
    marked.rounds.push_back(round_on(level, {{"rules.winning_goals", 99}}, &marked.game));
  return marked;
}

}  // namespace mastaba::test
