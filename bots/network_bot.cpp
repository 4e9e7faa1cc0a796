#include "bots/network_bot.hpp"

#include "sim/prefetch.hpp"

namespace mastaba {

BotCounts& BotCounts::operator+=(const BotCounts& other) {
  server_ticks += other.server_ticks;
  snapshots += other.snapshots;
  down_bytes += other.down_bytes;
  up_bytes += other.up_bytes;
  corrections += other.corrections;
  decode_errors += other.decode_errors;
  attacks += other.attacks;
  snaps += other.snaps;
  matched_spawns += other.matched_spawns;
  rejected_spawns += other.rejected_spawns;
  samples += other.samples;
  samples_moving += other.samples_moving;
  decoded_samples += other.decoded_samples;
  players_seen += other.players_seen;
  return *this;
}

NetworkBot::NetworkBot(const Game& game, const BotSupport& support, const BrainOptions& brain,
                       std::unique_ptr<Transport> transport, const Address& server, SessionOptions options)
    : is_decoder_(options.unpacks != Unpacks::Core),
      transport_(std::move(transport)),
      session_(game, *transport_, server, std::move(options)),
      brain_(support.make_brain(brain)),
      attack_type_(game.events().find(support.attack_event)),
      watches_frames_(brain.kind == BrainKind::Play) {}

void NetworkBot::update(Time now) {
  session_.update(now, [&] {
    const BotView view{session_.stage(), session_.world(), session_.self()};
    const Payload input = brain_->think(view);
    for (const WorldCommand& command : brain_->commands(view)) session_.send(command);
    return input;
  });
  if (watches_frames_) watch_frame(now);
  if (session_.stats().snapshots != counts_.snapshots) take_sample();
  counts_.snapshots = session_.stats().snapshots;
  events_.clear();
  session_.take_events(events_);
  for (const WorldEvent& happened : events_) {
    if (is_decoder_ && happened.type == attack_type_ && happened.subject == session_.self())
      ++counts_.attacks;
  }
}

void NetworkBot::prefetch_parts() const {
  prefetch(*brain_);
  session_.prefetch_parts();
}

void NetworkBot::watch_frame(Time now) {
  constexpr Time tick_length = Time{std::chrono::seconds{1}} / ticks_per_second;
  const bool follows_last = std::chrono::abs(now - last_frame_at_ - tick_length) < tick_length / 2;
  last_frame_at_ = now;
  if (!playing() || !follows_last) snap_meter_.forget();
  if (playing()) snap_meter_.note_frame(session_.drawn_world(now));
}

void NetworkBot::take_sample() {
  if (!session_.has_world() || !session_.received_world().alive(session_.self())) return;
  const Vec2 position = session_.received_world().position(session_.self());
  ++counts_.samples;
  if (position != last_position_) ++counts_.samples_moving;
  last_position_ = position;
  if (!is_decoder_) return;
  ++counts_.decoded_samples;
  counts_.players_seen += session_.stats().visible_players;
}

BotCounts NetworkBot::counts() const {
  BotCounts all = counts_;
  all.server_ticks = session_.stats().server_ticks;
  all.corrections = session_.stats().corrections;
  all.decode_errors = session_.stats().decode_errors;
  all.snaps = snap_meter_.snaps();
  all.matched_spawns = session_.stats().matched_spawns;
  all.rejected_spawns = session_.stats().rejected_spawns;
  all.down_bytes = transport_->traffic().received_bytes;
  all.up_bytes = transport_->traffic().sent_bytes;
  return all;
}

}  // namespace mastaba
