#include "tests/fuzz/fuzz_server.hpp"

#include "net/secure/token.hpp"
#include "tests/fuzz/fuzzer.hpp"
#include "tests/support/harness/tap.hpp"
#include "tests/support/worlds.hpp"
#include "tomb/rules/commands/commands.hpp"
#include "tomb/rules/control.hpp"
#include "tomb/rules/tomb.hpp"

namespace mastaba::fuzz {
namespace {

constexpr Key fuzz_secret{2};
constexpr Key fuzz_matchmaker_seed{3};
constexpr const char* fuzz_password = "sésame";

Access fuzz_access() {
  static const Key matchmaker = Signer(fuzz_matchmaker_seed).public_key();
  return {.secret = fuzz_secret, .password = fuzz_password, .matchmaker = matchmaker, .unix_time_s = [] {
            return 1;
          }};
}

}  // namespace

const std::shared_ptr<const Stage>& small_stage() {
  static const auto stage = std::make_shared<const Stage>(
      tomb::game(), test::level_from({"   J   ~~  R  ", " --- P ~~  ## ", "A SF L ^C GDBE", "##############"},
                                     {{'S', {"spawn"}},
                                      {'J', {"jellyfish"}},
                                      {'G', {"guard"}},
                                      {'B', {"scarab"}},
                                      {'P', {"platform", {{"travel_px.x", Fixed(40)}}}},
                                      {'F', {"flower"}},
                                      {'A', {"ankh"}},
                                      {'R', {"relic"}},
                                      {'D', {"door", {{"relics", std::int64_t{1}}}}},
                                      {'C', {"checkpoint"}},
                                      {'E', {"exit"}},
                                      {'L', {"lesson", {{"teaches", std::string("glide")}}}}}));
  return stage;
}

Payload busy_input(Tick tick) {
  return Payload::of(tomb::Input{
      .stick_x = static_cast<std::int8_t>(tick % 32 < 20 ? tomb::Input::full_tilt : -tomb::Input::walk_tilt),
      .jump_held = tick % 16 < 8,
      .jump_pressed = tick % 16 == 0,
      .whip_pressed = tick % 16 == 5});
}

FuzzServer::FuzzServer(std::string_view mode)
    : server(
          tomb::game(), no_bots, *transport, [](LogLevel /*level*/, std::string_view /*line*/) {},
          fuzz_access()) {
  server.add_room({.rotation = {{small_stage(), tomb::game().mode_named(mode)}},
                   .endless = true,
                   .max_players = 2,
                   .max_spectators = 1});
}

SessionOptions FuzzServer::with_password() { return {.name = "Zoë", .password = fuzz_password}; }

SessionOptions FuzzServer::with_token() {
  const ConnectToken token{.expires_unix_s = 2,
                           .player = {1, 2},
                           .server_key = ExchangeKeys::from_secret(fuzz_secret).public_key,
                           .room = "main"};
  return {.name = "Ада 𓂀", .token = sign_token(token, Signer(fuzz_matchmaker_seed))};
}

void FuzzServer::end_level() {
  const_cast<WorldState&>(room().world()).get<Progress>(world_entity).wants_next_level = true;
}

std::vector<CapturedMessage> capture_session(std::string_view mode, const SessionOptions& options) {
  FuzzServer host(mode);
  test::Tap tap(host.network.client(), identity_of(options));
  ClientSession session(tomb::game(), tap, host.address, options);
  std::vector<CapturedMessage> heard;
  int tick = 0;
  tap.edit_outgoing = [&](std::vector<std::byte>& message) { heard.push_back({true, tick, message}); };
  tap.edit_incoming = [&](std::vector<std::byte>& message) { heard.push_back({false, tick, message}); };
  for (int played = 0; played < 26; ++tick) {
    require(tick < 200, "the session for the seeds does not get to play");
    host.tick();
    tap.network_time = host.now;
    session.update(host.now, [&] { return busy_input(tick); });
    if (session.status().state != SessionState::Playing) continue;
    ++played;
    if (played == 2) session.want_full_leaderboard(true);
    if (played == 3) session.request_ranking(1);
    if (played == 4) session.say("héllo  שלום");
    if (played == 18) session.send(tomb::game().command(tomb::VotePause{}));
  }
  session.leave();
  return heard;
}

}  // namespace mastaba::fuzz
