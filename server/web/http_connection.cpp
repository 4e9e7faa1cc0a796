#include "server/web/http_connection.hpp"

#include <boost/beast/core/bind_handler.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/beast/websocket/rfc6455.hpp>

namespace mastaba {
namespace {

namespace http = boost::beast::http;

constexpr const char* page_policy =
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self' ws: wss:; img-src 'self' "
    "data:; "
    "base-uri 'none'";

std::string_view standard_view(boost::beast::string_view text) { return {text.data(), text.size()}; }

}  // namespace

// NOLINTBEGIN(misc-no-recursion): each call only starts an operation, whose end calls the next.
void HttpConnection::read_request() {
  parser_.emplace();
  parser_->header_limit(max_header_bytes);
  stream_.expires_after(request_timeout_);
  http::async_read(stream_, buffer_, *parser_,
                   [self = shared_from_this()](const boost::system::error_code& error,
                                               std::size_t /*bytes*/) { self->answer(error); });
}

void HttpConnection::answer(const boost::system::error_code& error) {
  if (error) {
    const bool is_malformed = error.category() == make_error_code(http::error::bad_target).category() &&
                              error != http::error::end_of_stream && error != http::error::partial_message;
    if (!is_malformed) {
      hooks_.ended();
      return;
    }
    const bool is_long = error == http::error::header_limit || error == http::error::buffer_overflow;
    Response refusal(is_long ? http::status::request_header_fields_too_large : http::status::bad_request, 11);
    refusal.keep_alive(false);
    refusal.content_length(0);
    write(std::move(refusal));
    return;
  }
  const PageRequest& request = parser_->get();
  if (boost::beast::websocket::is_upgrade(request) && request.target() == "/socket") {
    stream_.expires_never();
    hooks_.upgrade(stream_.release_socket(), request);
    hooks_.ended();
    return;
  }
  write(response_to(request));
}

void HttpConnection::write(Response response) {
  response_ = std::move(response);
  stream_.expires_after(time_to_take_file);
  http::async_write(
      stream_, response_,
      [self = shared_from_this()](const boost::system::error_code& error, std::size_t /*bytes*/) {
        if (error || !self->response_.keep_alive()) {
          self->hooks_.ended();
        } else {
          self->read_request();
        }
      });
}
// NOLINTEND(misc-no-recursion)

HttpConnection::Response HttpConnection::response_to(const PageRequest& request) const {
  Response response(http::status::ok, request.version());
  response.keep_alive(request.keep_alive());
  response.set("X-Content-Type-Options", "nosniff");
  const bool is_head = request.method() == http::verb::head;
  const bool is_reading = is_head || request.method() == http::verb::get;
  const Site::File* file = site_.find(standard_view(request.target()));
  if (!is_reading || file == nullptr) {
    response.result(is_reading ? http::status::not_found : http::status::method_not_allowed);
    response.set(http::field::allow, "GET, HEAD");
    response.content_length(0);
    return response;
  }
  response.set(http::field::etag, file->tag);
  response.set(http::field::cache_control,
               file->is_immutable ? "public, max-age=31536000, immutable" : "no-cache");
  response.set(http::field::vary, "Accept-Encoding");
  if (standard_view(request[http::field::if_none_match]).find(file->tag) != std::string_view::npos) {
    response.result(http::status::not_modified);
    return response;
  }
  const bool zips =
      !file->gzipped.empty() && accepts_gzip(standard_view(request[http::field::accept_encoding]));
  const std::string& bytes = zips ? file->gzipped : file->bytes;
  if (zips) response.set(http::field::content_encoding, "gzip");
  response.set(http::field::content_type, std::string(file->content_type));
  response.set("Content-Security-Policy", page_policy);
  response.content_length(bytes.size());
  if (!is_head) response.body() = {bytes.data(), bytes.size()};
  return response;
}

}  // namespace mastaba
