#include "server/test_match/linked_client.hpp"

#include <fmt/format.h>

namespace mastaba::test_match {
namespace {

// The name alone decides who a player is, so that runs repeat.
SessionOptions session_options_for(const std::string& name) {
  return {.name = name, .secret = keyed_hash(Key{}, name)};
}

}  // namespace

LinkedClient::LinkedClient(const Game& game, Participant& player, std::unique_ptr<Transport> transport,
                           const Address& server)
    : player_(player),
      transport_(std::move(transport)),
      session_(game, *transport_, server, session_options_for(player.name)),
      drawn_(&session_.world()) {}

Payload LinkedClient::sample_input() {
  const Controller::Sample sample = player_.controller.sample({session_.stage(), world(), session_.self()});
  for (const WorldCommand& command : sample.commands) {
    const bool was_sent = session_.send(command);
    if (was_sent) continue;
    throw std::runtime_error(fmt::format("the client of {:?} could not send '{}'", player_.name,
                                         world().game().commands().types[command.type].name));
  }
  return sample.input;
}

void LinkedClient::run_frame(Time now, Tick server_tick) {
  ++frames_;
  session_.update(now, [this] { return sample_input(); });
  if (session_.status().state == SessionState::Failed)
    throw std::runtime_error(
        fmt::format("the client of {:?} failed: {}", player_.name, session_.status().message));
  // Drawing eases corrections from one frame to the next, so no frame may be left out.
  drawn_ = session_.has_world() ? &session_.drawn_world(now) : &session_.world();
  if (!playing()) snap_meter_.forget();
  snap_meter_.note_frame(*drawn_);
  std::vector<WorldEvent> told;
  session_.take_events(told);
  events_.add(server_tick, told);
  take_chat();
}

void LinkedClient::take_chat() {
  std::vector<ChatLine> lines;
  session_.take_chat(lines);
  if (chat_.size() + lines.size() > max_chat_lines) {
    throw std::length_error(
        fmt::format("more than {} lines of chat are kept: call clear_events() now and then", max_chat_lines));
  }
  for (const ChatLine& line : lines) chat_.push_back({line.name, line.text, line.team});
}

void LinkedClient::clear_events() {
  events_.clear();
  chat_.clear();
}

TestFigures LinkedClient::figures() const {
  const SessionStats& stats = session_.stats();
  return {.frames = frames_,
          .snapshots = stats.snapshots,
          .lost_snapshots = stats.lost_snapshots,
          .corrections = stats.corrections,
          .decode_errors = stats.decode_errors,
          .reconnects = stats.resumed,
          .matched_spawns = stats.matched_spawns,
          .rejected_spawns = stats.rejected_spawns,
          .snaps = snap_meter_.snaps(),
          .up_bytes = transport_->traffic().sent_bytes,
          .down_bytes = transport_->traffic().received_bytes,
          .round_trip_ms = std::chrono::duration<double, std::milli>(stats.round_trip).count()};
}

}  // namespace mastaba::test_match
