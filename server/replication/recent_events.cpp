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
  routings_.push_back({now_.tick, event.position, event.owner, audience, event.team, !witnesses.is_everyone});
  events_.push_back({{now_.tick, event}, std::move(witnesses)});
  encoded_.emplace_back();
}

void RecentEvents::clear() {
  routings_.clear();
  events_.clear();
  encoded_.clear();
}

void RecentEvents::write(BitWriter& bits, std::size_t index) {
  Encoded& encoded = encoded_[index];
  if (encoded.size_bits == 0) {
    scratch_.rewind();
    scratch_.put_flag(true);
    serialize(scratch_, events_[index], layouts_, now_);
    encoded = {bytes_.size(), scratch_.size_bits()};
    bytes_.insert(bytes_.end(), scratch_.bytes().begin(), scratch_.bytes().end());
  }
  for (std::size_t done = 0; done < encoded.size_bits; done += 8)
    bits.put(bytes_[encoded.first_byte + done / 8],
             static_cast<int>(std::min<std::size_t>(8, encoded.size_bits - done)));
}

}  // namespace mastaba
