#include "server/admin/http/http_client.hpp"

#include <fmt/core.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <sstream>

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

  Impl(const Address& server, std::chrono::seconds patience, std::string bearer_token)
      : server_(server), patience_(patience), bearer_token_(std::move(bearer_token)) {}

  // Throws std::runtime_error.
  HttpResponse call(const std::string& method, const std::string& path, const std::string& body,
                    const BodyReader& read_body) {
    parser_.reset();
    unparsed_.clear();
    is_head_ = method == "HEAD";
    error_code error = connect();
    if (!error) error = write(request_head(method, path, body.size()) + body);
    if (!error) error = read_answer(read_body);
    error_code ignored;
    socket_.close(ignored);
    if (error) throw std::runtime_error(describe(error));
    auto& answer = parser_->get();
    return {static_cast<int>(answer.result_int()), std::move(answer.body()),
            std::string(answer[http::field::content_type])};
  }

  void interrupt() {
    asio::post(context_, [this] {
      is_interrupted_ = true;
      error_code ignored;
      socket_.close(ignored);
    });
  }

 private:
  struct Outcome {
    error_code error;
    std::size_t bytes = 0;
  };

  std::string request_head(const std::string& method, const std::string& path, std::size_t body_bytes) const {
    http::request_header<> head;
    head.method_string(method);
    head.target(path);
    head.set(http::field::host, server_.text());
    head.set(http::field::connection, "close");
    if (!bearer_token_.empty()) head.set(http::field::authorization, "Bearer " + bearer_token_);
    if (body_bytes > 0) head.set(http::field::content_type, "application/json");
    if (body_bytes > 0 || method != "GET") head.set(http::field::content_length, std::to_string(body_bytes));
    std::ostringstream text;
    text << head;
    return text.str();
  }

  auto note_outcome() {
    return [this](error_code error, std::size_t bytes = 0) { outcome_ = {error, bytes}; };
  }

  // Waits for the operation that was started with note_outcome().
  Outcome await(std::chrono::seconds patience) {
    outcome_.reset();
    context_.restart();
    context_.run_for(patience);
    if (is_interrupted_ && outcome_) return {asio::error::operation_aborted};
    if (outcome_) return *outcome_;
    error_code ignored;
    socket_.close(ignored);
    context_.restart();
    context_.run();
    return {asio::error::timed_out};
  }

  error_code connect() {
    if (is_interrupted_) return asio::error::operation_aborted;
    socket_.async_connect({asio::ip::make_address(server_.ip_text()), server_.port}, note_outcome());
    return await(std::min(patience_, time_to_connect)).error;
  }

  error_code write(const std::string& bytes) {
    asio::async_write(socket_, asio::buffer(bytes), note_outcome());
    return await(patience_).error;
  }

  error_code read_answer(const BodyReader& read_body) {
    begin_answer();
    while (!parser_->is_done()) {
      socket_.async_read_some(asio::buffer(received_), note_outcome());
      auto [error, bytes] = await(patience_);
      if (error == asio::error::eof && parser_->is_header_done()) {
        error.clear();
        parser_->put_eof(error);
        return error;
      }
      if (!error) error = parse({received_.data(), bytes});
      if (error) return error;
      const bool wants_more = read_body(parser_->get().body());
      if (!wants_more) break;
    }
    return {};
  }

  void begin_answer() {
    parser_.emplace();
    parser_->body_limit(max_answer_bytes);
    parser_->skip(is_head_);
  }

  error_code parse(std::string_view bytes) {
    unparsed_ += bytes;
    std::string_view rest = unparsed_;
    error_code error;
    while (!rest.empty() && !parser_->is_done() && !error) {
      rest.remove_prefix(parser_->put(asio::buffer(rest.data(), rest.size()), error));
      const bool was_interim = parser_->is_done() && parser_->get().result_int() / 100 == 1;
      if (was_interim) begin_answer();
    }
    unparsed_.erase(0, unparsed_.size() - rest.size());
    if (error != http::error::need_more) return error;
    return unparsed_.size() > max_unparsed_bytes ? http::error::buffer_overflow : error_code();
  }

  std::string describe(const error_code& error) const {
    if (error == http::error::body_limit)
      return fmt::format("the answer from {} has over {} bytes", server_.text(), max_answer_bytes);
    if (parser_ && parser_->is_header_done())
      return fmt::format("the answer from {} broke off: {}", server_.text(), error.message());
    return fmt::format("no answer from {}: is the server running, and is that its HTTP address? ({})",
                       server_.text(), error.message());
  }

  Address server_;
  std::chrono::seconds patience_;
  std::string bearer_token_;
  asio::io_context context_{1};
  tcp::socket socket_{context_};
  std::optional<Outcome> outcome_;
  bool is_interrupted_ = false;

  // Of the call under way.
  std::optional<http::response_parser<http::string_body>> parser_;
  std::array<char, 16384> received_{};
  std::string unparsed_;
  bool is_head_ = false;
};

HttpClient::HttpClient(const Address& server, std::chrono::seconds patience, const std::string& bearer_token)
    : impl_(std::make_unique<Impl>(server, patience, bearer_token)) {}

HttpClient::~HttpClient() = default;

HttpResponse HttpClient::send(const std::string& method, const std::string& path, const std::string& body) {
  return impl_->call(method, path, body, [](std::string&) { return true; });
}

void HttpClient::read_lines(const std::string& path, std::size_t max_line_bytes,
                            const std::function<bool(std::string_view)>& take) {
  std::string line;
  const auto take_lines = [&](std::string& body) {
    for (const char letter : body) {
      if (letter != '\n') {
        line += letter;
        continue;
      }
      const bool wants_more = line.size() <= max_line_bytes && take(line);
      if (!wants_more) return false;
      line.clear();
    }
    body.clear();
    return line.size() <= max_line_bytes;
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
