#pragma once

#include <chrono>
#include <functional>

#include "server/admin/http/http_message.hpp"

namespace mastaba {

// One thread reads and writes for all connections, so a slow one holds nothing but its socket. A handler
// sees only whole requests, and each connection carries one. A handler that throws gives a 500.
class HttpServer {
 public:
  static constexpr std::size_t max_connections = 256;  // past it, the oldest that is not being answered goes
  static constexpr std::size_t max_workers = 64;       // past it, a request that needs one gets 503
  // While answers of this size in all wait in memory, one of over 64 KiB becomes a 503. Downloads do not
  // count.
  static constexpr std::size_t max_unsent_bytes = std::size_t{128} << 20;
  static constexpr std::chrono::seconds time_to_take_answer{120};  // or each piece of a download

  struct Handlers {
    // On the server's own thread, so it must not wait. If it gives no response, on_worker is called.
    std::function<std::optional<HttpResponse>(const HttpRequest&)> at_once;
    // On a thread for this request alone, so it may wait, and it runs beside other calls of itself.
    std::function<HttpResponse(const HttpRequest&)> on_worker;
  };

  // Throws InputError if it cannot listen.
  HttpServer(const Address& address, Handlers handlers,
             std::chrono::milliseconds time_to_send_request = std::chrono::seconds{10});
  ~HttpServer();

  Address address() const;
  // From now on a request that needs a worker gets 503. Returns when no worker runs any more, so no handler
  // may call it.
  void stop();

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace mastaba
