#pragma once

#include "server/web/web_options.hpp"

namespace mastaba {

// The public port: files, WebSockets and data channels, all on a thread of its own, so that none can delay a
// tick.
class WebServer {
 public:
  // Connections that are no WebSockets. Past the first limit the oldest goes, and past the second the newest.
  static constexpr std::size_t max_http_connections = 512;
  static constexpr std::size_t max_http_connections_of_address = 64;
  static constexpr Time channel_request_interval = std::chrono::seconds{5};

  // Throws InputError if the folder or the port cannot be used.
  explicit WebServer(WebOptions options);
  ~WebServer();

  // Another thread may call these, and none waits.
  const Address& address() const;
  std::uint16_t webrtc_port() const;
  std::vector<WebEvent> take_events();
  void post(std::vector<WebOrder> orders);
  Traffic traffic() const;

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace mastaba
