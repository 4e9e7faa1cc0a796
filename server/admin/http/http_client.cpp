#include "server/admin/http/http_client.hpp"

#include <fmt/core.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>

namespace mastaba {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using boost::system::error_code;

constexpr std::chrono::seconds time_to_connect{3};
constexpr std::size_t max_unparsed_bytes = 32768;

}  // namespace

class HttpClient::Impl {
 public:
  // Is given the body so far whenever more has come. It may take from it, and gives false to end the call.
  using BodyReader = std::function<bool(std::string&)>;

  Impl(const Address& server, std::chrono::seconds timeout, std::string bearer_token)
      : server_(server), timeout_(timeout), bearer_token_(std::move(bearer_token)) {}

  // Throws std::runtime_error.
  HttpResponse call(const std::string& method, const std::string& path, const std::string& body,
                    const BodyReader& read_body, std::uint64_t max_bytes = max_answer_bytes) {
    parser_.reset();
    max_bytes_ = max_bytes;
    error_code error = connect();
    if (!error) error = write_request(method, path, body);
    if (!error) error = read_answer(read_body);
    error_code ignored;
    socket_.close(ignored);
    if (error) throw std::runtime_error(describe(error));
    auto& answer = parser_->get();
    return {static_cast<int>(answer.result_int()), std::move(answer.body()),
            std::string(answer[http::field::content_type])};
  }

  bool is_succeeding() const {
    return parser_ && parser_->is_header_done() && parser_->get().result_int() / 100 == 2;
  }

  void interrupt() {
    asio::post(context_, [this] {
      is_interrupted_ = true;
      error_code ignored;
      socket_.close(ignored);
    });
  }

 private:
  auto note_outcome() {
    return [this](error_code error, std::size_t /*bytes*/ = 0) { outcome_ = error; };
  }

  // Waits for the operation that was started with note_outcome().
  error_code await(std::chrono::seconds timeout) {
    outcome_.reset();
    context_.restart();
    context_.run_for(timeout);
    if (outcome_) return is_interrupted_ ? asio::error::operation_aborted : *outcome_;
    error_code ignored;
    socket_.close(ignored);
    context_.restart();
    context_.run();
    return asio::error::timed_out;
  }

  error_code connect() {
    if (is_interrupted_) return asio::error::operation_aborted;
    socket_.async_connect({asio::ip::make_address(server_.ip_text()), server_.port}, note_outcome());
    return await(std::min(timeout_, time_to_connect));
  }

  error_code write_request(const std::string& method, const std::string& path, const std::string& body) {
    http::request<http::string_body> request(http::string_to_verb(method), path, /*version=*/11, body);
    request.set(http::field::host, server_.text());
    request.set(http::field::connection, "close");
    if (!bearer_token_.empty()) request.set(http::field::authorization, "Bearer " + bearer_token_);
    if (!body.empty()) request.set(http::field::content_type, "application/json");
    if (!body.empty() || method != "GET") request.content_length(body.size());
    http::async_write(socket_, request, note_outcome());
    return await(timeout_);
  }

  error_code read_answer(const BodyReader& read_body) {
    boost::beast::flat_buffer unparsed(max_unparsed_bytes);
    unparsed.reserve(max_unparsed_bytes);
    do {
      parser_.emplace();
      parser_->body_limit(max_bytes_);
      while (!parser_->is_done()) {
        http::async_read_some(socket_, unparsed, *parser_, note_outcome());
        if (const error_code error = await(timeout_)) return error;
        const bool wants_more = read_body(parser_->get().body());
        if (!wants_more) return {};
      }
    } while (parser_->get().result_int() / 100 == 1);  // the real answer follows an interim one
    return {};
  }

  std::string describe(const error_code& error) const {
    if (error == http::error::body_limit)
      return fmt::format("the answer from {} has over {} bytes", server_.text(), max_bytes_);
    if (parser_ && parser_->is_header_done())
      return fmt::format("the answer from {} broke off: {}", server_.text(), error.message());
    return fmt::format("no answer from {}: is the server running, and is that its HTTP address? ({})",
                       server_.text(), error.message());
  }

  Address server_;
  std::chrono::seconds timeout_;
  std::string bearer_token_;
  asio::io_context context_{1};
  tcp::socket socket_{context_};
  std::optional<error_code> outcome_;
  std::uint64_t max_bytes_ = 0;
  bool is_interrupted_ = false;
  std::optional<http::response_parser<http::string_body>> parser_;  // of the call under way
};

HttpClient::HttpClient(const Address& server, std::chrono::seconds timeout, const std::string& bearer_token)
    : impl_(std::make_unique<Impl>(server, timeout, bearer_token)) {}

HttpClient::~HttpClient() = default;

HttpResponse HttpClient::send(const std::string& method, const std::string& path, const std::string& body) {
  return impl_->call(method, path, body, [](std::string&) { return true; });
}

HttpResponse HttpClient::download(const std::string& path,
                                  const std::function<void(std::string_view)>& take) {
  const auto take_piece = [&](std::string& body) {
    if (!impl_->is_succeeding()) return body.size() <= max_answer_bytes;
    take(body);
    body.clear();
    return true;
  };
  return impl_->call("GET", path, "", take_piece, max_download_bytes);
}

void HttpClient::read_lines(const std::string& path, std::size_t max_line_bytes,
                            const std::function<void(std::string_view)>& take) {
  const auto take_lines = [&](std::string& body) {
    for (std::size_t end = body.find('\n'); end <= max_line_bytes; end = body.find('\n')) {
      take(std::string_view(body).substr(0, end));
      body.erase(0, end + 1);
    }
    return body.size() <= max_line_bytes;
  };
  try {
    impl_->call("GET", path, "", take_lines);
  } catch (const std::runtime_error&) {
    // To the caller, a stream that fails is one that has ended.
    return;
  }
}

void HttpClient::interrupt() { impl_->interrupt(); }

}  // namespace mastaba
