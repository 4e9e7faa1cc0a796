#include "bots/network_bot.hpp"

#include <algorithm>

namespace mastaba {

BotCounts& BotCounts::operator+=(const BotCounts& other) {
  server_ticks += other.server_ticks;
  snapshots += other.snapshots;
  down_bytes += other.down_bytes;
  up_bytes += other.up_bytes;
  corrections += other.corrections;
  decode_errors += other.decode_errors;
  attacks += other.attacks;
  samples += other.samples;
  samples_moving += other.samples_moving;
  players_seen += other.players_seen;
  return *this;
}

NetworkBot::NetworkBot(const Game& game, const BotSupport& support, const BrainOptions& brain,
                       std::unique_ptr<Transport> transport, const Address& server, SessionOptions options)
    : transport_(std::move(transport)),
      session_(game, *transport_, server, std::move(options)),
      brain_(support.make_brain(brain)),
      attack_type_(game.events().find(support.attack_event)) {}

void NetworkBot::update(Time now) {
  std::vector<WorldCommand> commands;
  session_.update(now, [&] {
    const BotView view{session_.stage(), session_.world(), session_.self()};
    const Payload input = brain_->think(view);
    std::ranges::move(brain_->commands(view), std::back_inserter(commands));
    return input;
  });
  for (const WorldCommand& command : commands) session_.send(command);
  if (session_.stats().snapshots != counts_.snapshots) take_sample();
  counts_.snapshots = session_.stats().snapshots;
  events_.clear();
  session_.take_events(events_);
  for (const WorldEvent& happened : events_) {
    if (happened.type == attack_type_ && happened.subject == session_.self()) ++counts_.attacks;
  }
}

void NetworkBot::take_sample() {
  if (!session_.has_world() || !session_.received_world().alive(session_.self())) return;
  const Vec2 position = session_.received_world().position(session_.self());
  ++counts_.samples;
  if (position != last_position_) ++counts_.samples_moving;
  last_position_ = position;
  counts_.players_seen += session_.stats().visible_players;
}

BotCounts NetworkBot::counts() const {
  BotCounts all = counts_;
  all.server_ticks = session_.stats().server_ticks;
  all.corrections = session_.stats().corrections;
  all.decode_errors = session_.stats().decode_errors;
  all.down_bytes = transport_->traffic().received_bytes;
  all.up_bytes = transport_->traffic().sent_bytes;
  return all;
}

}  // namespace mastaba
