// What a frame costs in a crowd, and on a run through new scenery. docs/performance.md has the method and the
// figures.

#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <numeric>

#include "client/sdl.hpp"
#include "client/viewer/match_viewer.hpp"
#include "client/viewer/viewer_feed.hpp"
#include "level/load.hpp"
#include "net/transport/memory/simulated_network.hpp"
#include "server/host/server.hpp"
#include "sim/map/placement.hpp"
#include "tomb/bots/bots.hpp"
#include "tomb/client/presenter.hpp"
#include "tomb/rules/tomb.hpp"

namespace mastaba {
namespace {

constexpr int measured_frames = 30 * ticks_per_second;
constexpr std::uint64_t seed = 1;

// Unlike the wall clock, it does not count what other programs take from the core.
double thread_cpu_ms() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

struct Trial {
  const char* map;
  int players;
  BrainKind brains;
};

// A real server with bots, and one real session that a bot's brain plays.
class Match {
 public:
  explicit Match(const Trial& trial) : brain_(bots_.make_brain({.kind = trial.brains, .seed = seed})) {
    const auto stage = std::make_shared<const Stage>(game_, load_level(trial.map, game_.definition().maps));
    server_.add_room({.rotation = {{stage, choose_mode(*stage, "")}},
                      .endless = true,
                      .seed = seed,
                      .bots = {trial.players - 1, {.kind = trial.brains, .seed = seed}}});
  }

  void tick_server() {
    ++ticks_;
    now_ = Time{ticks_ * 1'000'000 / ticks_per_second};
    server_.tick(now_);
  }
  // Returns the time that the brain took, in place of a person.
  double update_session() {
    double thinking_ms = 0;
    session_.update(now_, [&] {
      const double start_ms = thread_cpu_ms();
      Payload input = brain_->think({session_.stage(), session_.world(), session_.self()});
      thinking_ms += thread_cpu_ms() - start_ms;
      return input;
    });
    events_.clear();
    session_.take_events(events_);
    return thinking_ms;
  }
  bool is_playing() const { return session_.status().state == SessionState::Playing && session_.has_world(); }
  Scene scene() {
    Scene scene = SessionFeed(session_).scene(now_);
    scene.events = events_;
    return scene;
  }

 private:
  const Game& game_ = tomb::game();
  BotSupport bots_ = tomb::bots();
  SimulatedNetwork network_{seed, {.delay = std::chrono::milliseconds(25)}};
  Address address_ = network_.new_address();
  std::unique_ptr<Transport> listener_ = network_.listen(address_);
  std::unique_ptr<Transport> transport_ = network_.client();
  Server server_{game_, bots_, *listener_, [](LogLevel, std::string_view) {}, {.secret = {2}}};
  ClientSession session_{game_, *transport_, address_, {.name = "Nefer"}};
  std::unique_ptr<Brain> brain_;
  std::vector<WorldEvent> events_;
  std::int64_t ticks_ = 0;
  Time now_{};
};

double mean(const std::vector<double>& values) {
  return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
}

void measure(const Trial& trial, Point window) {
  const SdlPointer<SDL_Window, SDL_DestroyWindow> unseen(
      made(SDL_CreateWindow("", 0, 0, window.x, window.y, 0), "open a window"));
  const SdlPointer<SDL_Renderer, SDL_DestroyRenderer> renderer(
      made(SDL_CreateRenderer(unseen.get(), -1, SDL_RENDERER_SOFTWARE), "make a renderer"));
  const std::unique_ptr<Presenter> presenter = tomb::make_presenter();
  const Point view = Point::of(tomb::game().definition().view_size);
  Canvas canvas(*renderer, view, presenter->sprites());
  Camera camera(view);
  Match match(trial);
  std::vector<double> own_ms;
  std::vector<double> sdl_ms;
  std::vector<double> heroes;
  while (own_ms.size() < measured_frames) {
    match.tick_server();
    const double start_ms = thread_cpu_ms();
    const double thinking_ms = match.update_session();
    if (!match.is_playing()) continue;
    Scene scene = match.scene();
    canvas.begin_frame();
    draw_level(canvas, camera, *presenter, scene);
    presenter->draw_hud(canvas, scene);
    presenter->cues(scene);
    const double queued_ms = thread_cpu_ms();
    SDL_RenderPresent(renderer.get());
    sdl_ms.push_back(thread_cpu_ms() - queued_ms);
    own_ms.push_back(queued_ms - start_ms - thinking_ms);
    heroes.push_back(0);
    scene.world.each<Player>([&](EntityId /*hero*/, const Player& /*player*/) { ++heroes.back(); });
  }
  const double first_ms = own_ms.front();
  std::ranges::sort(own_ms);
  fmt::print("| `{}`, {} players | {} x {} | {:.0f} | {:.2f} | {:.2f} | {:.0f} | {:.1f} | {:.0f} |\n",
             trial.map, trial.players, window.x, window.y, mean(heroes), mean(own_ms),
             own_ms[own_ms.size() * 99 / 100], first_ms, mean(sdl_ms), 1000 / (mean(own_ms) + mean(sdl_ms)));
}

}  // namespace
}  // namespace mastaba

int main() {
  using namespace mastaba;
  // With batching, SDL only queues what it is told until the frame is presented.
  SDL_SetHintWithPriority(SDL_HINT_RENDER_BATCHING, "1", SDL_HINT_OVERRIDE);
  SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "dummy", SDL_HINT_OVERRIDE);
  if (SDL_Init(SDL_INIT_VIDEO) != 0) throw_sdl_error("start SDL");
  fmt::print(
      "| match | window | heroes known | own work, mean (ms) | 99th percentile (ms) | first frame (ms) | "
      "SDL's drawing (ms) | frames a second |\n");
  fmt::print("| --- | --- | --- | --- | --- | --- | --- | --- |\n");
  for (const Trial& trial : {Trial{"colosseum", 64, BrainKind::Load}, {"oasis", 4, BrainKind::Play}}) {
    for (const Point window : {Point{1280, 720}, {1920, 1080}}) measure(trial, window);
  }
  SDL_Quit();
}
