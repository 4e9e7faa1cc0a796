#include "server/admin/http/http_server.hpp"

#include <fmt/core.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <condition_variable>
#include <istream>
#include <list>
#include <mutex>
#include <thread>

#include "platform/clock.hpp"
#include "platform/threads/background.hpp"
#include "sim/input_error.hpp"

namespace mastaba {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;

constexpr std::size_t small_answer_bytes = 65536;
constexpr std::size_t download_piece_bytes = 262144;

Address address_of_endpoint(const tcp::endpoint& endpoint) {
  const asio::ip::address ip = endpoint.address();
  return ip.is_v4() ? Address::ipv4(ip.to_v4().to_bytes(), endpoint.port())
                    : Address{ip.to_v6().to_bytes(), endpoint.port()};
}

template <class Handler>
auto call_handler(const Handler& handler, const HttpRequest& request) -> decltype(handler(request)) {
  try {
    return handler(request);
  } catch (const std::exception& error) {
    return HttpResponse::error(500, error.what());
  }
}

struct HttpConnection {
  enum class Phase { Reading, Answering, Lingering };

  HttpConnection(asio::io_context& context, tcp::socket accepted, const Address& from)
      : socket(std::move(accepted)), deadline(context), parser(from) {}

  tcp::socket socket;
  asio::steady_timer deadline;
  HttpRequestParser parser;
  Phase phase = Phase::Reading;
  std::array<char, 4096> received{};
  bool is_reading = false;  // a read into `received` is pending
  std::string sending;
  std::shared_ptr<std::istream> file;
  std::uint64_t unread_file_bytes = 0;
  std::thread worker;
};

}  // namespace

class HttpServer::Impl {
 public:
  Impl(const Address& address, Handlers handlers, std::chrono::milliseconds time_to_send_request)
      : handlers_(std::move(handlers)), time_to_send_request_(time_to_send_request) {
    try {
      acceptor_ = tcp::acceptor(context_, {asio::ip::make_address(address.ip_text()), address.port});
    } catch (const boost::system::system_error& error) {
      throw InputError(
          fmt::format("cannot listen for HTTP on {}: {}", address.text(), error.code().message()));
    }
    address_ = address_of_endpoint(acceptor_.local_endpoint());
    accept();
    thread_ = std::thread([this] { context_.run(); });
  }

  ~Impl() {
    stop();
    context_.stop();
    thread_.join();
    disk_.wait();
  }

  Address address() const { return address_; }

  void stop() {
    std::unique_lock lock(mutex_);
    is_stopping_ = true;
    worker_ended_.wait(lock, [&] { return workers_ == 0; });
  }

 private:
  using Connection = std::shared_ptr<HttpConnection>;
  using Phase = HttpConnection::Phase;

  void accept() {
    acceptor_.async_accept([this](error_code error, tcp::socket socket) {
      if (!error) open(std::move(socket));
      // Running out of descriptors would otherwise spin.
      accept_pause_.expires_after(std::chrono::milliseconds{error ? 100 : 0});
      accept_pause_.async_wait([this](error_code) { accept(); });
    });
  }

  void open(tcp::socket socket) {
    if (connections_.size() >= max_connections) {
      const auto idle = std::ranges::find_if(
          connections_, [](const Connection& other) { return other->phase != Phase::Answering; });
      const Connection oldest = idle != connections_.end() ? *idle : connections_.front();
      close(oldest);
    }
    error_code ignored;
    const Address from = address_of_endpoint(socket.remote_endpoint(ignored));
    socket.non_blocking(true, ignored);
    const auto connection = std::make_shared<HttpConnection>(context_, std::move(socket), from);
    connections_.push_back(connection);
    limit_time(connection, time_to_send_request_);
    read(connection);
  }

  // Reading goes on after the request, since closing with unread bytes would reset the connection, and the
  // client might lose the answer.
  void read(const Connection& connection) {
    if (connection->is_reading) return;
    connection->is_reading = true;
    const auto on_read = [this, connection](error_code error, std::size_t bytes) {
      connection->is_reading = false;
      if (error) {
        close(connection);
      } else if (connection->phase == Phase::Reading) {
        parse(connection, {connection->received.data(), bytes});
      } else {
        read(connection);
      }
    };
    connection->socket.async_read_some(asio::buffer(connection->received), on_read);
  }

  void parse(const Connection& connection, std::string_view bytes) {
    using Progress = HttpRequestParser::Progress;
    const Progress progress = connection->parser.feed(bytes);
    error_code error;
    if (progress == Progress::NeedsContinue) {
      // These are the first bytes sent, so the socket has room for them.
      constexpr std::string_view go_on = "HTTP/1.1 100 Continue\r\n\r\n";
      asio::write(connection->socket, asio::buffer(go_on.data(), go_on.size()), error);
    }
    if (error) {
      close(connection);
    } else if (progress == Progress::Complete) {
      dispatch(connection);
    } else if (progress == Progress::Refused) {
      answer(connection, connection->parser.refusal());
    } else {
      read(connection);
    }
  }

  void dispatch(const Connection& connection) {
    connection->phase = Phase::Answering;
    limit_time(connection, time_to_take_answer);
    std::optional<HttpResponse> response = call_handler(handlers_.at_once, connection->parser.request());
    if (!response) response = start_worker(connection);
    if (response) answer(connection, *response);
  }

  // Returns a refusal if no worker can start.
  std::optional<HttpResponse> start_worker(const Connection& connection) {
    const std::scoped_lock lock(mutex_);
    if (is_stopping_) return HttpResponse::error(503, "the server is shutting down");
    if (workers_ == max_workers)
      return HttpResponse::error(503, fmt::format("{} requests are under way already", max_workers));
    try {
      connection->worker = std::thread([this, connection] {
        HttpResponse response = call_handler(handlers_.on_worker, connection->parser.request());
        asio::post(context_,
                   [this, connection, made = std::move(response)] { end_worker(connection, made); });
      });
    } catch (const std::system_error& error) {
      return HttpResponse::error(503, fmt::format("no thread can start: {}", error.what()));
    }
    ++workers_;
    return std::nullopt;
  }

  void end_worker(const Connection& connection, const HttpResponse& response) {
    connection->worker.join();
    answer(connection, response);
    const std::scoped_lock lock(mutex_);
    --workers_;
    worker_ended_.notify_all();
  }

  void answer(const Connection& connection, const HttpResponse& wanted) {
    if (!connection->socket.is_open()) return;
    std::size_t unsent_bytes = 0;
    for (const Connection& other : connections_) unsent_bytes += other->file ? 0 : other->sending.size();
    if (wanted.body.size() > small_answer_bytes && unsent_bytes > max_unsent_bytes) {
      answer(connection, HttpResponse::error(503, "too many large answers are being sent"));
      return;
    }

    connection->phase = Phase::Answering;
    connection->sending = response_head(wanted, unix_time_s());
    if (!connection->parser.is_head()) {
      connection->sending += wanted.body;
      connection->file = wanted.file;
      connection->unread_file_bytes = wanted.file_bytes;
    }
    write(connection);
  }

  void write(const Connection& connection) {
    limit_time(connection, time_to_take_answer);
    const auto on_written = [this, connection](error_code error, std::size_t) {
      if (error) {
        close(connection);
      } else if (connection->unread_file_bytes > 0) {
        send_piece_of_file(connection);
      } else {
        linger(connection);
      }
    };
    asio::async_write(connection->socket, asio::buffer(connection->sending), on_written);
  }

  // A file that has shrunk ends the connection early, which the client sees from the length it was told.
  void send_piece_of_file(const Connection& connection) {
    const std::size_t bytes = std::min<std::uint64_t>(connection->unread_file_bytes, download_piece_bytes);
    connection->unread_file_bytes -= bytes;
    const bool queued = disk_.post([this, connection, bytes] {
      std::string piece(bytes, '\0');
      connection->file->read(piece.data(), static_cast<std::streamsize>(bytes));
      asio::post(context_, [this, connection, read_piece = std::move(piece)]() mutable {
        connection->sending = std::move(read_piece);
        if (connection->file->fail()) {
          close(connection);
        } else {
          write(connection);
        }
      });
    });
    if (!queued) close(connection);
  }

  void linger(const Connection& connection) {
    connection->phase = Phase::Lingering;
    connection->sending.clear();
    connection->sending.shrink_to_fit();
    connection->file.reset();
    error_code ignored;
    connection->socket.shutdown(tcp::socket::shutdown_send, ignored);
    limit_time(connection, time_to_send_request_);
    read(connection);
  }

  void limit_time(const Connection& connection, std::chrono::milliseconds time) {
    connection->deadline.expires_after(time);
    connection->deadline.async_wait([this, connection](error_code error) {
      const bool was_extended = connection->deadline.expiry() > std::chrono::steady_clock::now();
      if (error || was_extended) return;
      if (connection->phase == Phase::Reading && connection->parser.has_begun()) {
        answer(connection, HttpResponse::error(408, "the request took too long to arrive"));
      } else {
        close(connection);
      }
    });
  }

  void close(const Connection& connection) {
    error_code ignored;
    connection->socket.close(ignored);
    connection->deadline.cancel();
    connections_.remove(connection);
  }

  asio::io_context context_{1};
  Handlers handlers_;
  std::chrono::milliseconds time_to_send_request_;
  tcp::acceptor acceptor_{context_};
  asio::steady_timer accept_pause_{context_};
  Address address_;
  std::list<Connection> connections_;      // oldest first
  BackgroundQueue disk_{max_connections};  // reads the pieces of downloads

  std::mutex mutex_;  // guards the next two
  std::size_t workers_ = 0;
  bool is_stopping_ = false;
  std::condition_variable worker_ended_;

  std::thread thread_;
};

HttpServer::HttpServer(const Address& address, Handlers handlers,
                       std::chrono::milliseconds time_to_send_request)
    : impl_(std::make_unique<Impl>(address, std::move(handlers), time_to_send_request)) {}
HttpServer::~HttpServer() = default;
Address HttpServer::address() const { return impl_->address(); }
void HttpServer::stop() { impl_->stop(); }

}  // namespace mastaba
