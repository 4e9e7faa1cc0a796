#pragma once

#include <chrono>
#include <functional>

#include "server/admin/http/http_message.hpp"

namespace mastaba {

// Makes one call at a time, each on a connection of its own. A call gives up once the server has been silent
// for `timeout`.
class HttpClient {
 public:
  static constexpr std::uint64_t max_answer_bytes = std::uint64_t{1} << 30;
  static constexpr std::uint64_t max_download_bytes = std::uint64_t{1} << 40;

  HttpClient(const Address& server, std::chrono::seconds timeout, const std::string& bearer_token = "");
  ~HttpClient();

  // The path must be encoded already. A body is JSON. Throws std::runtime_error if no whole answer comes.
  HttpResponse send(const std::string& method, const std::string& path, const std::string& body = "");
  // Hands `take` a successful answer piece by piece, however long it is. Any other answer comes back whole.
  HttpResponse download(const std::string& path, const std::function<void(std::string_view)>& take);
  // Calls `take` with each line of a long answer. Returns when a line is too long, or the answer ends or
  // fails.
  void read_lines(const std::string& path, std::size_t max_line_bytes,
                  const std::function<void(std::string_view)>& take);
  // From any thread: ends the call that is under way, and every later one.
  void interrupt();

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace mastaba
