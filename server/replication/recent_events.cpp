#include "server/replication/recent_events.hpp"

#include <algorithm>

namespace mastaba {

void RecentEvents::advance(std::span<const WordLayout> layouts, Moment now, Tick ticks_kept) {
  layouts_ = layouts;
  now_ = now;
  const auto is_old = [&](const auto& event) { return event.tick <= now.tick - ticks_kept; };
  std::erase_if(routings_, is_old);
  std::erase_if(events_, is_old);
  encoded_.assign(events_.size(), {});
  bytes_.clear();
}

void RecentEvents::add(const WorldEvent& event, Audience audience, EventWitnesses witnesses) {
  routings_.push_back(
      {now_.tick, event.position, event.subject, event.owner, audience, event.team, !witnesses.is_everyone});
  events_.push_back({{now_.tick, event}, std::move(witnesses)});
  encoded_.emplace_back();
}

void RecentEvents::clear() {
  routings_.clear();
  events_.clear();
  encoded_.clear();
}

void RecentEvents::encode(std::size_t index) {
  const TimedEvent& timed = events_[index];
  const std::size_t start = 8 * bytes_.size();
  scratch_.rewind();
  serialize_origin(scratch_, timed.event, layouts_[timed.event.type].detail());
  const std::size_t origin_bits = scratch_.position_bits();
  serialize_content(scratch_, timed, layouts_, now_);
  encoded_[index] = {start, start + origin_bits, start + scratch_.position_bits()};
  bytes_.insert(bytes_.end(), scratch_.bytes().begin(), scratch_.bytes().end());
}

void RecentEvents::copy(BitWriter& bits, std::size_t first_bit, std::size_t end_bit) const {
  BitReader held({&bytes_[first_bit / 8], bytes_.size() - first_bit / 8});
  held.get(static_cast<int>(first_bit % 8));
  for (std::size_t next = first_bit; next < end_bit; next += max_short_bits) {
    const auto count = static_cast<int>(std::min<std::size_t>(max_short_bits, end_bit - next));
    bits.put(held.get(count), count);
  }
}

}  // namespace mastaba
