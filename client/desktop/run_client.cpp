#include "mastaba/programs.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <cstdlib>
#include <iostream>
#include <thread>

#include "cli/program.hpp"
#include "client/client_app.hpp"
#include "client/desktop/desktop_system.hpp"
#include "client/lobby/local_host.hpp"
#include "client/match/match_screen.hpp"
#include "client/menus/screens.hpp"
#include "client/replay/replay_screen.hpp"
#include "net/protocol/invitation.hpp"
#include "net/secure/secure_transport.hpp"
#include "net/transport/enet/resolver.hpp"
#include "platform/clock.hpp"
#include "sim/input_error.hpp"

namespace mastaba {
namespace {

constexpr double longest_run_seconds = 1e7;

struct ClientFlags {
  MatchPlan match{.destination = {.server = "127.0.0.1"}};
  std::optional<std::string> name;
  std::optional<double> seconds;
  std::string screenshot;
  std::string server_key;
  std::string new_key;
  std::string replay;
  OwnServerOptions hosted;
  double lag_ms = 0;
  double jitter_ms = 0;
  double loss_percent = 0;
};

// Gives the flags' tuning and --watch to every match that the window hosts, also from its menu.
class SystemWithFlags final : public DesktopSystem {
 public:
  SystemWithFlags(const Game& game, const BotSupport& bots, OwnServerOptions flags)
      : DesktopSystem(game, bots), flags_(std::move(flags)) {}

  std::unique_ptr<OwnServer> host(const OwnServerOptions& options) override {
    OwnServerOptions flagged = options;
    flagged.tuning = flags_.tuning;
    flagged.watch = flags_.watch;
    return DesktopSystem::host(flagged);
  }

 private:
  OwnServerOptions flags_;
};

void declare_flags(CLI::App& app, ClientFlags& flags) {
  app.option_defaults()->always_capture_default();
  app.add_option("--connect", flags.match.destination.server,
                 "Skip the menu and join; the port is 27600 unless given. An invitation will do too")
      ->type_name("HOST:PORT");
  app.add_option("--name", flags.name, "What others see you as, in place of the name in the settings")
      ->type_name("NAME");
  app.add_option("--room", flags.match.destination.room, "The room to join; by default any with a place")
      ->type_name("NAME");
  app.add_option("--password", flags.match.password, "The server's password")->envname("MASTABA_PASSWORD");
  app.add_option("--token", flags.match.token, "A connect token from a matchmaker")->envname("MASTABA_TOKEN");
  app.add_option("--server-key", flags.server_key, "Trust this key alone, and not the one first seen")
      ->type_name("KEY");
  app.add_option("--trust-new-key", flags.new_key,
                 "Trust this key from now on, in place of the one first seen")
      ->type_name("KEY")
      ->excludes("--server-key");
  app.add_flag("--spectate", flags.match.spectate, "Watch without playing");
  app.add_option("--replay", flags.replay, "Watch a recording, with no server")
      ->type_name("FILE")
      ->excludes("--connect");
  app.add_option("--map", flags.hosted.map, "Skip the menu and play alone on a built-in map or a Tiled file")
      ->type_name("MAP");
  app.add_option("--tuning", flags.hosted.tuning, "Override the game's numbers in the matches that you host")
      ->type_name("FILE.toml");
  app.add_flag("--watch", flags.hosted.watch,
               "Show each saved map or tuning file in the match that you host");
  app.add_option("--seconds", flags.seconds, "Leave after this long")->type_name("S");
  app.add_option("--screenshot", flags.screenshot, "Save the last frame")->type_name("FILE.png");
  app.add_option("--lag", flags.lag_ms, "Add this to the round trip")->type_name("MS");
  app.add_option("--jitter", flags.jitter_ms, "Add up to this much more, at random")->type_name("MS");
  app.add_option("--loss", flags.loss_percent, "Drop this share of datagrams each way")->type_name("PERCENT");
}

RunPlan plan_of(const ClientFlags& flags, const std::string& program) {
  RunPlan plan;
  plan.name = flags.name;
  plan.link = LinkConditions::from_flags(flags.lag_ms, flags.jitter_ms, flags.loss_percent);
  plan.screenshot = flags.screenshot;
  plan.report = [program](const std::string& problem) { std::cerr << program << ": " << problem << '\n'; };
  const std::filesystem::path folder = plan.screenshot.parent_path();
  if (!folder.empty() && !std::filesystem::is_directory(folder))
    throw InputError("--screenshot: there is no folder " + folder.string());
  if (flags.seconds) {
    if (!(*flags.seconds > 0 && *flags.seconds <= longest_run_seconds))
      throw InputError("--seconds must be above 0 and at most 10000000");
    plan.duration = std::chrono::duration_cast<Time>(std::chrono::duration<double>(*flags.seconds));
  }
  return plan;
}

// A password that is merely in the environment asks for nothing.
bool asks_for_a_server(const CLI::App& app) {
  for (const char* flag :
       {"--connect", "--room", "--token", "--server-key", "--trust-new-key", "--spectate"}) {
    if (app.count(flag) > 0) return true;
  }
  return app.count("--password") > 0 && std::getenv("MASTABA_PASSWORD") == nullptr;
}

// Throws InputError for every mistake that can be found before a window opens.
MatchPlan checked_match(const ClientFlags& flags, ClientSystem& system) {
  MatchPlan match = flags.match;
  if (Invitation::find_in(match.destination.server))
    match.destination = parse_destination(match.destination.server);
  match.address = resolve_address(match.destination.server, default_port);
  if (!flags.server_key.empty()) match.destination.key = key_from_option("--server-key", flags.server_key);
  if (!flags.new_key.empty()) {
    if (match.destination.key || !match.token.empty())
      throw InputError(
          "--trust-new-key cannot go with an invitation or a token, which name the key themselves");
    match.new_key = key_from_option("--trust-new-key", flags.new_key);
  }
  identity_of({.secret = player_secret(system), .token = match.token});  // throws for a malformed token
  return match;
}

// Throws InputError. Returns the match that --map asks for.
std::optional<MatchPlan> checked_hosting(const CLI::App& app, const Game& game, const ClientFlags& flags) {
  const OwnServerOptions& hosted = flags.hosted;
  if (hosted.map.empty() && hosted.tuning.empty() && !hosted.watch) return std::nullopt;
  if (!flags.replay.empty() || asks_for_a_server(app))
    throw InputError(
        "--map, --tuning and --watch are for a match that you host, not for a server or a replay");
  LocalHost::check_files(game, hosted);
  if (hosted.map.empty()) return std::nullopt;
  return MatchPlan{.hosted = hosted};
}

// Returns whether the run ended well.
bool run_frames(Shell& shell, std::unique_ptr<Screen> first) {
  ClientApp app(shell, std::move(first));
  Time frame_began = monotonic_now();
  while (app.frame(frame_began)) {
    shell.window.present();
    // A hidden window gets no vertical sync. This wait is a little shorter, so that it never makes a frame
    // late.
    const Time shortest_frame{850'000 / shell.window.refresh_rate_hz()};
    std::this_thread::sleep_for(frame_began + shortest_frame - monotonic_now());
    frame_began = monotonic_now();
  }
  return app.finish();
}

}  // namespace

int run_client(int argc, const char* const* argv, const Game& game, const BotSupport& bots,
               Presenter& presenter) {
  CLI::App app("Plays or watches a match, or a recording of one. Without flags it opens a menu.",
               adopt_program_name(game, "-client"));
  ClientFlags flags;
  declare_flags(app, flags);
  return run_program(app, argc, argv, [&] {
    RunPlan plan = plan_of(flags, app.get_name());
    plan.asks_name = !plan.name;
    SystemWithFlags system(game, bots, flags.hosted);
    remove_leftover_files(system);
    std::unique_ptr<ReplayPlayer> replay;
    std::optional<MatchPlan> match = checked_hosting(app, game, flags);
    if (!flags.replay.empty()) {
      replay = std::make_unique<ReplayPlayer>(game, Recording::read(flags.replay));
    } else if (asks_for_a_server(app)) {
      match = checked_match(flags, system);
    }
    Shell shell(game, system, presenter, plan);
    std::unique_ptr<Screen> first = replay  ? make_replay_screen(shell, std::move(replay))
                                    : match ? std::make_unique<MatchScreen>(shell, *match)
                                            : make_main_menu(shell);
    const bool ended_well = run_frames(shell, std::move(first));
    return ended_well ? exit_success : exit_failure;
  });
}

}  // namespace mastaba
