#include "mastaba/programs.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <map>

#include <nlohmann/json.hpp>
#include "bots/swarm.hpp"
#include "cli/options.hpp"
#include "cli/program.hpp"
#include "mastaba/sim/step.hpp"
#include "net/transport/enet/enet_transport.hpp"
#include "net/transport/enet/resolver.hpp"
#include "platform/process.hpp"
#include "platform/threads/tick_loop.hpp"
#include "sim/input_error.hpp"
#include "text/formats/json.hpp"

namespace mastaba {
namespace {

struct RunnerFlags {
  SwarmOptions swarm;
  std::string connect = "127.0.0.1";
  std::optional<double> seconds;
  double lag_ms = 0;
  double jitter_ms = 0;
  double loss_percent = 0;
  bool as_json = false;
  bool scoreboard = false;
};

void add_runner_flags(CLI::App& app, RunnerFlags& flags) {
  app.option_defaults()->always_capture_default();
  app.add_option("--connect", flags.connect, "The server, as HOST or HOST:PORT");
  app.add_option("--count", flags.swarm.count, "Number of bots")->check(CLI::Range(1, 4000));
  app.add_option("--seconds", flags.seconds, "Time of play after all have joined; by default until stopped")
      ->check(CLI::Range(0.0, 1e9));
  app.add_option("--name", flags.swarm.name_prefix, "What each bot's name starts with");
  app.add_option("--room", flags.swarm.room, "The room to join; by default any with a place");
  app.add_option("--password", flags.swarm.password, "The server's password")->envname("MASTABA_PASSWORD");
  app.add_option("--token", flags.swarm.tokens, "A connect token for each bot");
  add_choice_option(app, "--brain", flags.swarm.brain.kind, {"play", "load"},
                    "Play to win, or act at random without predicting");
  app.add_option("--decoders", flags.swarm.decoders,
                 "How many load bots unpack whole snapshots; the others read only their own entities")
      ->check(CLI::Range(0, 4000));
  add_choice_option(app, "--skill", flags.swarm.brain.skill, {"easy", "normal", "hard"},
                    "How well they play");
  add_seed_option(app, flags.swarm.brain.seed, "Seed of the brains and of the simulated loss");
  app.add_option("--lag", flags.lag_ms, "Added round trip, in ms");
  app.add_option("--jitter", flags.jitter_ms, "Random extra round trip, in ms");
  app.add_option("--loss", flags.loss_percent, "Datagrams lost in each direction, in percent");
  CLI::Option* json = app.add_flag("--json", flags.as_json, "Print the figures as one JSON object");
  app.add_flag("--scoreboard", flags.scoreboard, "Show the scores each second, in place of the figures")
      ->excludes(json);
}

std::string scoreboard_text(const ClientSession& session) {
  if (!session.has_world() || !session.received_world().alive(match_entity)) return "Connecting...\n";
  const WorldState& world = session.received_world();
  const std::int64_t seconds = world.now().count / ticks_per_second;
  // Names come from the server, so they are quoted and escaped.
  std::string text =
      fmt::format("{} on {:?}, {}:{:02}, {} players\n", phase_of(world), session.stage()->level().name,
                  seconds / 60, seconds % 60, session.leaderboard().player_count);
  for (const Standing& standing : session.leaderboard().leaders) {
    text += fmt::format("{:>3}. {:>5}  {:?}\n", standing.rank, standing.points, standing.name);
  }
  return text;
}

void show_scoreboard(const Swarm& swarm) {
  constexpr std::string_view clear_screen = "\x1b[H\x1b[2J";
  fmt::print("{}{}", stdout_is_terminal() ? clear_screen : "\n",
             scoreboard_text(swarm.bots().front().session()));
  std::fflush(stdout);
}

void report_unconnected(const Swarm& swarm, const std::string& server, std::string_view program_name) {
  std::map<std::string, int> causes;
  for (const NetworkBot& bot : swarm.bots()) {
    const std::string& message = bot.session().status().message;
    if (!bot.playing()) ++causes[message.empty() ? "no answer from " + server : message];
  }
  for (const auto& [cause, count] : causes)
    fmt::print(stderr, "{}-bots: {} not connected: {}\n", program_name, count, cause);
}

int run_swarm(TickLoop& loop, const Game& game, const BotSupport& support, RunnerFlags& flags) {
  const auto conditions = LinkConditions::from_flags(flags.lag_ms, flags.jitter_ms, flags.loss_percent);
  flags.swarm.server = resolve_address(flags.connect, default_port);
  if (flags.seconds)
    flags.swarm.play_time = std::chrono::round<Time>(std::chrono::duration<double>(*flags.seconds));
  if (!flags.swarm.tokens.empty() && std::ssize(flags.swarm.tokens) != flags.swarm.count) {
    throw InputError("give one --token for each bot");
  }
  if (flags.swarm.decoders && flags.swarm.brain.kind != BrainKind::Load)
    throw InputError("--decoders needs --brain load, since a bot that plays must see the others");
  raise_descriptor_limit();

  Swarm swarm(game, support, flags.swarm,
              [&](std::uint64_t seed) { return make_enet_client(conditions, seed); });
  std::int64_t ticks = 0;
  loop.run([&](const LoopTick& tick) {
    const bool goes_on = swarm.update(tick.now);
    ++ticks;
    if (flags.scoreboard && ticks % ticks_per_second == 0) show_scoreboard(swarm);
    return goes_on;
  });

  const bool all_playing = swarm.all_playing();
  if (!flags.scoreboard) print_report(swarm.report(), flags.as_json);
  report_unconnected(swarm, flags.swarm.server.text(), game.definition().program_name);

  // Half a second lets a lost disconnect be sent again.
  swarm.leave();
  int ticks_left = ticks_per_second / 2;
  loop.run([&](const LoopTick& tick) {
    swarm.update(tick.now);
    --ticks_left;
    return ticks_left > 0;
  });
  return all_playing ? exit_success : exit_failure;
}

}  // namespace

int run_bots(int argc, const char* const* argv, const Game& game, const BotSupport& bots) {
  TickLoop loop;
  CLI::App app("Plays on a server with headless clients, and reports what they saw.",
               adopt_program_name(game, "-bots"));
  RunnerFlags flags;
  add_runner_flags(app, flags);
  return run_program(app, argc, argv, [&] { return run_swarm(loop, game, bots, flags); });
}

}  // namespace mastaba
