#include "server/replication/standings_sender.hpp"

namespace mastaba {

void StandingsSender::send(const LinkContext& link, Outbox& outbox) {
  if (!outbox.empty()) return;  // the last ones are still on their way
  const SharedMessage& leaders = link.feed.standings.message(wants_everyone, link.writer);
  // Among many players the leaders change all the time, so every second change is left out.
  const bool skips = sent_leaders_last_time_ && link.room.seats() > 2 * Leaderboard::max_leaders;
  sent_leaders_last_time_ = leaders != sent_leaders_ && !skips;
  if (sent_leaders_last_time_) {
    sent_leaders_ = leaders;
    outbox.push(leaders);
  }

  const Standing* own = link.feed.standings.of(link.viewer.player);
  if (own == nullptr || *own == sent_own_) return;
  sent_own_ = *own;
  const auto table = wire::CreateOwnStanding(link.writer.builder(), link.writer.add(*own));
  link.transport.send(link.peer, Delivery::Reliable, link.writer.finish(wire::Type::OwnStanding, table));
}

}  // namespace mastaba
