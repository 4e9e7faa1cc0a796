#include "tests/server/test_match/track_game.hpp"

namespace mastaba::test::track {
namespace {

constexpr Ref races{"races"};

void run_and_hop(Actor self) {
  const Stick& stick = self.get<Stick>();
  const Pace& pace = self.tuning<Pace>();
  self.get<Position>().local.x += pace.px_per_tick * stick.run;
  if (stick.hop && pace.may_hop) ++self.get<Tally>().hops;
  // In a prediction, refs find only what the client predicts.
  const bool is_predicting = !self.world().first(races);
  if (self.get<Tally>().fault == Fault::InPrediction && is_predicting)
    throw std::runtime_error("a bad guess");
}

void trip(ServerActor self) {
  if (self.get<Tally>().fault == Fault::OnServer) throw std::runtime_error("a runner has tripped");
}

void earn(ServerActor player, const Earn& order) {
  player.get<Tally>().coins += order.coins;
  player.emit(Earned{order.coins});
}

const State running{.name = "Running", .update = {run_and_hop, trip}};
const Archetype runner{.name = "runner", .components = {Tally{}}, .states = {&running}, .refs = {&runners}};
const Archetype race{.name = "race", .refs = {&races}, .reach = Reach::Everyone};

class Jogger final : public Brain {
 public:
  explicit Jogger(std::uint64_t seed) : random_{seed} {}

  Payload think(const BotView& /*view*/) override {
    return Payload::of(Stick{.run = static_cast<std::int8_t>(random_.between(-1, 1))});
  }
  std::vector<WorldCommand> commands(const BotView& view) override {
    if (view.world.tick() % ticks_per_second != 0 || !view.world.has<Tally>(view.self)) return {};
    return {game().command(Earn{})};
  }

 private:
  Random random_;
};

constexpr std::array<EmbeddedFile, 2> map_files{
    {{"short.tmx", R"(<map orientation="orthogonal" width="40" height="4" tilewidth="8" tileheight="8"/>)"},
     {"long.tmx", R"(<map orientation="orthogonal" width="80" height="4" tilewidth="8" tileheight="8"/>)"}}};

}  // namespace

const Archetype flag{.name = "flag", .reach = Reach::Everyone};

const Game& game() {
  static const Game track({.name = "track",
                           .input = &description_of<Stick>(),
                           .events = types<Earned>(),
                           .tuning = types<Pace>(),
                           .commands = {sent_by<earn>(Sender::Player)},
                           .player = &runner,
                           .match = &race,
                           .archetypes = {&flag},
                           .systems = {run_behaviour},
                           .modes = {{"sprint"}, {"relay"}},
                           .maps = map_files,
                           .default_map = "short"});
  return track;
}

BotSupport bots() {
  return {[](const BrainOptions& options) { return std::make_unique<Jogger>(options.seed); }};
}

}  // namespace mastaba::test::track
