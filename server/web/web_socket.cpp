#include "server/web/web_socket.hpp"

#include <netinet/tcp.h>

namespace mastaba {
namespace {

using boost::system::error_code;

constexpr int max_unsent_in_system_bytes = 512;

bool is_answer(std::optional<WebFrame> kind) { return !kind || kind == WebFrame::Query; }

}  // namespace

WebSocket::WebSocket(boost::asio::ip::tcp::socket socket, Hooks hooks)
    : stream_(std::move(socket)), close_timer_(stream_.get_executor()), hooks_(std::move(hooks)) {
  error_code unimportant;
  stream_.next_layer().set_option(boost::asio::ip::tcp::no_delay(true), unimportant);
  ::setsockopt(stream_.next_layer().native_handle(), IPPROTO_TCP, TCP_NOTSENT_LOWAT,
               &max_unsent_in_system_bytes, sizeof max_unsent_in_system_bytes);
  // A browser answers pings by itself, also in a tab that is hidden.
  stream_.set_option(boost::beast::websocket::stream_base::timeout{
      .handshake_timeout = half_open_timeout, .idle_timeout = silence_timeout, .keep_alive_pings = true});
  stream_.read_message_max(1 + max_datagram_bytes);
  stream_.auto_fragment(false);
}

void WebSocket::accept(const PageRequest& request) {
  stream_.async_accept(request, [self = shared_from_this()](const error_code& error) {
    if (error) {
      self->abort();
      self->hooks_.ended();
      return;
    }
    self->is_open_ = true;
    self->read();
    self->write();
  });
}

// NOLINTBEGIN(misc-no-recursion): each call only starts an operation, whose end calls the next.
void WebSocket::read() {
  stream_.async_read(buffer_, [self = shared_from_this()](const error_code& error, std::size_t size) {
    if (error || size == 0 || !self->stream_.got_binary()) {
      self->abort();
      self->hooks_.ended();
      return;
    }
    const std::span message(static_cast<const std::byte*>(self->buffer_.data().data()), size);
    if (self->is_open_ && !self->is_finishing_)
      self->hooks_.heard(static_cast<WebFrame>(message[0]), message.subspan(1));
    self->buffer_.clear();
    self->read();
  });
}

void WebSocket::write() {
  if (!is_open_ || writing_) return;
  if (waiting_.empty()) {
    if (!is_finishing_) return;
    is_open_ = false;
    stream_.async_close(boost::beast::websocket::close_code::normal,
                        [self = shared_from_this()](const error_code& /*any*/) {});
    return;
  }
  const Outgoing& next = writing_.emplace(std::move(waiting_.front()));
  waiting_.pop_front();
  stream_.binary(next.kind.has_value());
  stream_.async_write(boost::asio::buffer(next.bytes), [self = shared_from_this(), kind = next.kind](
                                                           const error_code& error, std::size_t size) {
    self->writing_.reset();
    if (error) {
      self->abort();
      return;
    }
    if (kind == WebFrame::Reliable) self->state_->unsent_reliable_bytes -= size - 1;
    if (is_answer(kind)) --self->waiting_answers_;
    self->hooks_.wrote(size);
    self->write();
  });
}
// NOLINTEND(misc-no-recursion)

void WebSocket::queue(Outgoing message) {
  if (is_answer(message.kind)) {
    if (waiting_answers_ == max_waiting_answers) return;
    ++waiting_answers_;
  }
  waiting_.push_back(std::move(message));
  write();
}

void WebSocket::send(WebFrame kind, std::span<const std::byte> bytes) {
  std::vector<std::byte> framed(1 + bytes.size(), static_cast<std::byte>(kind));
  std::ranges::copy(bytes, framed.begin() + 1);
  queue({kind, std::move(framed)});
}

void WebSocket::send_text(std::string_view text) {
  const auto bytes = std::as_bytes(std::span(text));
  queue({std::nullopt, {bytes.begin(), bytes.end()}});
}

void WebSocket::drop_waiting_unreliable() {
  std::erase_if(waiting_, [](const Outgoing& message) { return message.kind == WebFrame::Unreliable; });
}

void WebSocket::finish() {
  if (is_finishing_) return;
  is_finishing_ = true;
  close_timer_.expires_after(close_timeout);
  close_timer_.async_wait([self = shared_from_this()](const error_code& /*any*/) { self->abort(); });
  write();
}

void WebSocket::abort() {
  is_open_ = false;
  error_code unimportant;
  stream_.next_layer().close(unimportant);
  close_timer_.cancel();
}

}  // namespace mastaba
