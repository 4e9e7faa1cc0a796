#pragma once

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/span_body.hpp>
#include <functional>
#include <optional>

#include "net/transport/transport.hpp"
#include "server/web/site.hpp"

namespace mastaba {

using PageRequest = boost::beast::http::request<boost::beast::http::empty_body>;

// Serves files over one connection, until it ends or asks to become a WebSocket.
class HttpConnection : public std::enable_shared_from_this<HttpConnection> {
 public:
  static constexpr std::uint32_t max_header_bytes = 16'384;
  static constexpr std::chrono::seconds time_to_take_file{300};

  struct Hooks {
    std::function<void(boost::asio::ip::tcp::socket, const PageRequest&)> upgrade;
    std::function<void()> ended;  // also after an upgrade
  };

  // The site must outlive it.
  HttpConnection(boost::asio::ip::tcp::socket socket, const Site& site, Time request_timeout, Hooks hooks)
      : stream_(std::move(socket)),
        site_(site),
        request_timeout_(request_timeout),
        hooks_(std::move(hooks)) {}

  void read_request();
  void close() { stream_.close(); }

 private:
  using Response = boost::beast::http::response<boost::beast::http::span_body<const char>>;

  void answer(const boost::system::error_code& error);
  Response response_to(const PageRequest& request) const;
  void write(Response response);

  boost::beast::tcp_stream stream_;
  const Site& site_;
  Time request_timeout_;
  Hooks hooks_;
  boost::beast::flat_buffer buffer_{max_header_bytes};
  std::optional<boost::beast::http::request_parser<boost::beast::http::empty_body>> parser_;
  Response response_;
};

}  // namespace mastaba
