#pragma once

#include <map>
#include <mutex>
#include <utility>

#include "server/web/web_options.hpp"

namespace mastaba {

// What has come from browsers, on its way from the network's thread to the tick's.
class WebInbox {
 public:
  // These two bound what one tick is handed.
  static constexpr std::size_t max_events_of_socket = 256;
  static constexpr std::size_t max_events = 32'768;

  // False, and nothing added, past a limit. Connected and Closed always find room.
  bool add(WebEvent event) {
    const std::scoped_lock lock(mutex_);
    std::size_t& count = counts_[event.socket];
    const bool is_message = event.kind != WebEvent::Kind::Connected && event.kind != WebEvent::Kind::Closed;
    // A crowd's flood must not cost a quiet player a reliable message.
    const std::size_t limit = events_.size() < max_events ? max_events_of_socket : 4;
    if (is_message && count >= limit) return false;
    ++count;
    events_.push_back(std::move(event));
    return true;
  }

  std::vector<WebEvent> take() {
    const std::scoped_lock lock(mutex_);
    counts_.clear();
    return std::exchange(events_, {});
  }

 private:
  std::mutex mutex_;
  std::vector<WebEvent> events_;
  std::map<SocketId, std::size_t> counts_;
};

}  // namespace mastaba
