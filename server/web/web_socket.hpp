#pragma once

#include <boost/asio/steady_timer.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <deque>

#include "net/transport/web_frames.hpp"
#include "server/web/http_connection.hpp"
#include "server/web/web_options.hpp"

namespace mastaba {

// One page's WebSocket. It keeps little in the system's buffers, so that a stale snapshot can still be
// dropped.
class WebSocket : public std::enable_shared_from_this<WebSocket> {
 public:
  // Of answers and texts. Past it they are dropped, and the page asks again.
  static constexpr std::size_t max_waiting_answers = 16;

  struct Hooks {
    std::function<void(WebFrame, std::span<const std::byte>)> heard;
    std::function<void(std::size_t bytes)> wrote;
    std::function<void()> ended;
  };

  WebSocket(boost::asio::ip::tcp::socket socket, Hooks hooks);

  void accept(const PageRequest& request);
  void send(WebFrame kind, std::span<const std::byte> bytes);
  void send_text(std::string_view text);
  // Call it before each tick's messages.
  void drop_waiting_unreliable();
  // Ends it once what waits is written, or after close_timeout.
  void finish();
  void abort();

  const std::shared_ptr<SocketState>& state() const { return state_; }

 private:
  struct Outgoing {
    std::optional<WebFrame> kind;  // none for text
    std::vector<std::byte> bytes;
  };

  void queue(Outgoing message);
  void read();
  void write();

  boost::beast::websocket::stream<boost::asio::ip::tcp::socket, /*deflateSupported=*/false> stream_;
  boost::asio::steady_timer close_timer_;
  Hooks hooks_;
  boost::beast::flat_buffer buffer_;
  std::deque<Outgoing> waiting_;
  std::optional<Outgoing> writing_;
  std::size_t waiting_answers_ = 0;
  std::shared_ptr<SocketState> state_ = std::make_shared<SocketState>();
  bool is_open_ = false;
  bool is_finishing_ = false;
};

}  // namespace mastaba
