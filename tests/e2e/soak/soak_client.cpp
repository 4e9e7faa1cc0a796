#include "tests/e2e/soak/soak_client.hpp"

#include <fmt/core.h>

#include <cmath>

#include "net/session/input_history.hpp"
#include "sim/players.hpp"
#include "tests/e2e/soak/marked_game.hpp"

namespace mastaba::test {
namespace {

constexpr Time max_settled_round_trip = std::chrono::milliseconds{200};
constexpr Tick max_settled_age_ticks = 10;
constexpr Tick max_settled_lead_ticks = 20;
constexpr Tick max_settled_wait_ticks = ticks_per_second;

}  // namespace

SoakClient::SoakClient(const MarkedGame& marked, SessionOptions options, const Key& server_key,
                       std::uint64_t seed, SoakTally& tally)
    : id(player_id_of(derive_player_signer(options.secret, server_key, options.name).public_key())),
      marked_(marked),
      game_(marked.game),
      options_(std::move(options)),
      random_{seed},
      tally_(tally),
      held_(default_payload(game_.input())),
      views_(game_),
      view_(game_),
      snapshots_(game_) {
  for (const Field& field : game_.input().fields) {
    if (field.one_shot) presses_.emplace_back(&field, PressCheck());
  }
}

void SoakClient::start(SimulatedNetwork& network, const Address& server) {
  crash();
  address = network.new_address();
  // Only a session that gets them in batches meets the code for several snapshots in one frame.
  const bool one_snapshot_at_a_time = !random_.one_in(4);
  probe =
      std::make_unique<ClientProbe>(network.client(address), identity_of(options_), one_snapshot_at_a_time);
  session = std::make_unique<ClientSession>(game_, *probe, server, options_);
  session->want_full_leaderboard(random_.one_in(3));
  clock_rate_ = 1 + random_.between(-100, 100) / 1e4;
  clock_offset_ = std::chrono::milliseconds{random_.between(0, 1'000'000'000)};
  frame_ticks_ = random_.one_in(3) ? random_.between(2, 4) : 1;
  seen_stats_ = {};
  welcomed_on_.reset();
}

void SoakClient::crash() {
  session.reset();
  probe.reset();
}

void SoakClient::update(Tick tick, Time network_time, const SentTicks& sent) {
  if (!session || tick < stalled_until || tick % frame_ticks_ != 0) return;
  const Time now =
      clock_offset_ + Time{std::llround(static_cast<double>(network_time.count()) * clock_rate_)};
  probe->begin_frame(network_time);
  std::optional<ClientProbe::Pause> pause;
  do {
    session->update(now, [this] { return sample_input(); });
    pause = probe->take_pause();
    check_messages(pause);
    check_snapshot(sent);
    check_status();
  } while (pause);
  if (session->has_world() && random_.one_in(8)) session->drawn_world(now);
}

Payload SoakClient::sample_input() {
  if (random_.one_in(20)) held_ = marked_.steer(random_);
  Payload input = held_;
  const Tick earliest = session->world().tick() + 1;
  for (auto& [key, check] : presses_) {
    if (!presses_keys || !random_.one_in(25)) continue;
    key->write(input.bytes.data(), 1);
    check.made(earliest, earliest + (options_.predict ? 0 : InputHistory::capacity_ticks));
  }
  return input;
}

void SoakClient::say() {
  if (session && session->say(std::to_string(lines_said + 1))) ++lines_said;
}

void SoakClient::ask_for_receipt() {
  if (session && session->send(game_.command(Receipt{receipts_asked_ + 1}))) ++receipts_asked_;
}

// Prediction may raise the game's own events early, or wrongly.
bool SoakClient::is_checked(const WorldEvent& event) const {
  if (options_.predict) return game_.read<Bell>(event) || game_.read<Receipt>(event);
  return game_.events().types[event.type].audience != Audience::Nearby;
}

void SoakClient::raised(const OwedEvent& event, bool own) {
  const Audience audience = game_.events().types[event.timed.event.type].audience;
  const bool for_all = audience == Audience::Everyone || audience == Audience::Witnesses;
  if (is_checked(event.timed.event) && (own || for_all)) events_.raised(event);
}

void SoakClient::applied(const WorldCommand& command, Tick tick) {
  if (command.type == game_.command(Receipt{}).type) {
    receipts_.arrived(command.payload.as<Receipt>().serial, "command");
  }
  if (command.type != WorldCommand::input_type) return;
  for (auto& [key, check] : presses_) {
    if (key->read(command.payload.bytes.data()) == 0) continue;
    check.applied(tick);
    ++tally_["presses"];
  }
}

void SoakClient::check_messages(const std::optional<ClientProbe::Pause>& pause) {
  std::vector<WorldEvent> events;
  session->take_events(events);
  for (const WorldEvent& event : events) {
    if (!is_checked(event)) continue;
    events_.heard(event, pause ? pause->tick : 0, game_);
    ++tally_["reliable events"];
  }
  if (pause && pause->after == wire::Type::Welcome) {
    events_.welcome(pause->epoch, welcomed_on_ == pause->peer);
    welcomed_on_ = pause->peer;
    snapshots_.welcome();
    seen_stats_.snapshots = session->stats().snapshots;
  }
  if (pause && pause->after == wire::Type::LevelData) ++tally_["downloads"];

  std::vector<ChatLine> lines;
  session->take_chat(lines);
  for (const ChatLine& line : lines) {
    if (line.name == "server") continue;                    // the chat was too fast
    if (line.spectator && !session->spectates()) continue;  // a player hears those only between matches
    // A spectator's old connection may linger beside its new one, and deliver late.
    const auto check = line.spectator ? &SerialCheck::arrived_in_any_order : &SerialCheck::arrived;
    (lines_heard_[line.name].*check)(std::stoi(line.text), "line of chat");
    ++tally_["lines of chat"];
  }
}

void SoakClient::check_snapshot(const SentTicks& sent) {
  const std::uint64_t applied = session->stats().snapshots - seen_stats_.snapshots;
  if (applied == 0) return;
  const WorldState& got = session->received_world();
  const auto then = sent.find(got.tick());
  if (then == sent.end() || !then->second.deferred.contains(address)) {
    throw Broken(fmt::format("it has a snapshot of tick {}, and was sent none", got.tick()));
  }
  const WorldState& world = then->second.world;
  const Viewer viewer =
      spectates() ? Viewer{.focus = session->focus(), .spectates = true} : Viewer::of(find_player(world, id));
  const std::size_t deferred = then->second.deferred.at(address);
  views_.rebuild(world, session->stage().get());
  views_.fill(viewer, view_);
  snapshots_.check(got, view_, deferred, applied == 1);
  if (session->self() != viewer.player) throw Broken("it takes another entity for its own");
  events_.saw_snapshot(got.tick());
  ++tally_["snapshots"];
  if (deferred > 0) ++tally_["snapshots with deferred entities"];
}

void SoakClient::check_status() {
  const SessionStats& stats = session->stats();
  if (stats.decode_errors > 0) throw Broken("it could not decode a message");
  if (session->world().tick() - session->received_world().tick() > InputHistory::capacity_ticks)
    throw Broken("it predicts further than its inputs are kept");
  // Giving up on a server that has never let it in is the one failure that a bad link may cause.
  const std::string& message = session->status().message;
  if (is_in(SessionState::Failed) && (welcomed_on_ || !message.starts_with("no answer")))
    throw Broken("its session failed: " + message);
  tally_["matched spawns"] += stats.matched_spawns - seen_stats_.matched_spawns;
  tally_["resumes"] += stats.resumed - seen_stats_.resumed;
  seen_stats_ = stats;
}

std::string_view SoakClient::lag(Tick tick) const {
  if (!is_in(SessionState::Playing)) return "it does not play";
  if (session->received_world().tick() <= tick - max_settled_age_ticks) return "its snapshots are old";
  if (session->world().tick() >= tick + max_settled_lead_ticks) return "it predicts too far ahead";
  if (session->stats().round_trip >= max_settled_round_trip) return "it overrates the round trip";
  if (snapshots_.longest_wait_ticks() >= max_settled_wait_ticks) return "an entity starves";
  if (!events_.has_heard_all_up_to(tick - max_settled_age_ticks)) return "it lacks an event";
  if (probe->unacknowledged_bytes(*welcomed_on_) > 0) return "its queue has not drained";
  return {};
}

void SoakClient::forget_losses() {
  for (auto& [key, check] : presses_) check.forget_lost();
}

void SoakClient::expect_nothing_lost() const {
  if (!std::ranges::all_of(presses_, [](const auto& press) { return press.second.all_applied(); }))
    throw Broken("a press was lost on a clean link");
  if (receipts_.newest() != receipts_asked_) throw Broken("a command was lost on a clean link");
}

}  // namespace mastaba::test
