#include "server/admin/http/http_message.hpp"

#include <fmt/chrono.h>
#include <fmt/core.h>

#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <fstream>
#include <sstream>

#include <nlohmann/json.hpp>
#include "text/formats/json.hpp"
#include "text/numbers.hpp"
#include "text/utf8.hpp"

namespace mastaba {
namespace {

namespace beast = boost::beast;
namespace http = beast::http;

constexpr std::string_view line_end = "\r\n";

std::optional<std::string> percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '%') {
      decoded += text[i];
      continue;
    }
    const std::string_view digits = text.substr(i + 1, 2);
    const std::optional<std::uint8_t> byte = parse_number<std::uint8_t>(digits, 16);
    if (!byte || digits.size() != 2) return std::nullopt;
    decoded += static_cast<char>(*byte);
    i += 2;
  }
  return decoded;
}

// The path of "/path?query" or "http://host/path?query", still encoded. "*" stands for the whole server.
std::optional<std::string_view> path_of_target(std::string_view target) {
  target = target.substr(0, target.find_first_of("?#"));
  if (target.starts_with('/') || target == "*") return target;
  for (const std::string_view scheme : {"http://", "https://"}) {
    const std::string_view start = target.substr(0, scheme.size());
    if (!beast::iequals({start.data(), start.size()}, {scheme.data(), scheme.size()})) continue;
    const std::size_t slash = target.find('/', scheme.size());
    return slash == std::string_view::npos ? "/" : target.substr(slash);
  }
  return std::nullopt;
}

}  // namespace

HttpResponse HttpResponse::error(int status, std::string_view message) {
  return {status, json_text({{"error", message}}) + "\n"};
}

HttpResponse HttpResponse::download(const std::filesystem::path& path) {
  // Opening anything else, such as a pipe, could wait for ever.
  std::error_code ignored;
  const auto file = std::make_shared<std::ifstream>();
  if (std::filesystem::is_regular_file(path, ignored)) file->open(path, std::ios::binary | std::ios::ate);
  if (!file->is_open()) return error(404, fmt::format("{:?} cannot be opened", path.filename().string()));
  const std::streamoff bytes = file->tellg();
  file->seekg(0);
  return {.content_type = "application/octet-stream",
          .file = file,
          .file_bytes = static_cast<std::uint64_t>(bytes)};
}

class HttpRequestParser::Impl {
 public:
  explicit Impl(const Address& from) {
    request.from = from;
    parser_.header_limit(max_request_line_bytes + max_header_bytes + 2 * line_end.size());
    parser_.body_limit(max_body_bytes);
  }

  Progress feed(std::string_view bytes) {
    has_begun = true;
    unparsed_ += bytes;
    const bool had_head = parser_.is_header_done();
    if (!had_head) {
      refusal = read_head(bytes.size());
      if (refusal) return Progress::Refused;
      if (!parser_.is_header_done()) return Progress::NeedsMore;
    }
    refusal = read_body();
    if (refusal) return Progress::Refused;
    if (!parser_.is_done())
      return expects_continue_ && !had_head ? Progress::NeedsContinue : Progress::NeedsMore;
    request.body = std::move(parser_.get().body());
    return Progress::Complete;
  }

  HttpRequest request;
  std::optional<HttpResponse> refusal;
  bool has_begun = false;
  bool is_head = false;

 private:
  using Refusal = std::optional<HttpResponse>;

  // Beast's own limit counts only the lines that it has not yet consumed, and has none for the request line.
  // So it is given the head when that is whole and measured.
  Refusal read_head(std::size_t new_bytes) {
    // RFC 9112, 2.2: empty lines before a request are ignored.
    unparsed_.erase(0, unparsed_.find_first_not_of(line_end));
    is_head = unparsed_.starts_with("HEAD ");
    const std::size_t line_bytes = std::min(unparsed_.find_first_of(line_end), unparsed_.size());
    if (line_bytes > max_request_line_bytes)
      return HttpResponse::error(414,
                                 fmt::format("a request line has at most {} bytes", max_request_line_bytes));

    const std::size_t searched = unparsed_.size() - std::min(unparsed_.size(), new_bytes + line_end.size());
    const std::size_t last_line_end =
        std::min(unparsed_.find("\n\r\n", searched), unparsed_.find("\n\n", searched));
    const bool is_whole = last_line_end != std::string::npos;
    const std::size_t head_bytes = is_whole ? last_line_end + 1 + line_end.size() : unparsed_.size();
    if (head_bytes > line_bytes + max_header_bytes + 2 * line_end.size())
      return HttpResponse::error(431, fmt::format("the headers have at most {} bytes", max_header_bytes));
    if (!is_whole) return std::nullopt;

    beast::error_code error;
    unparsed_.erase(0, parser_.put(boost::asio::buffer(unparsed_), error));
    if (error == http::error::need_more) error = http::error::bad_line_ending;
    if (error) return refusal_for(error);
    if (Refusal refused = read_target()) return refused;
    return read_headers();
  }

  Refusal read_target() {
    const std::string target(parser_.get().target());
    const std::optional<std::string_view> encoded = path_of_target(target);
    if (!encoded) return HttpResponse::error(400, "the request's target is neither a path nor a URL");
    const std::optional<std::string> path = percent_decoded(*encoded);
    if (!path) return HttpResponse::error(400, "a % in the path must be followed by two hexadecimal digits");
    if (!is_utf8(*path) || path->find('\0') != std::string::npos)
      return HttpResponse::error(400, "the path is not UTF-8 text");
    request.method = is_head ? "GET" : std::string(parser_.get().method_string());
    request.path = *path;
    const std::string before_fragment = target.substr(0, target.find('#'));
    if (const std::size_t mark = before_fragment.find('?'); mark != std::string::npos)
      request.query = before_fragment.substr(mark + 1);
    return std::nullopt;
  }

  // Read before the body, since Beast adds the trailer of a chunked body to the headers.
  Refusal read_headers() {
    const auto& head = parser_.get();
    const bool is_http_1_1 = head.version() == 11;
    if (head.count(http::field::host) > 1 || head.count(http::field::authorization) > 1)
      return HttpResponse::error(400, "Host and Authorization may each be sent only once");
    const std::size_t coding_lines = head.count(http::field::transfer_encoding);
    if (coding_lines > 0 && (!parser_.chunked() || !is_http_1_1))
      return HttpResponse::error(400, "the body's length is unknown: send a Content-Length, or chunks");
    if (coding_lines > 0 && !beast::iequals(head[http::field::transfer_encoding], "chunked"))
      return HttpResponse::error(501, "the only Transfer-Encoding is chunked");
    const auto [first, last] = head.equal_range(http::field::expect);
    for (auto expected = first; expected != last; ++expected) {
      if (!beast::iequals(expected->value(), "100-continue"))
        return HttpResponse::error(417, "only 100-continue can be expected");
      expects_continue_ = is_http_1_1;
    }
    request.authorization = std::string(head[http::field::authorization]);
    return std::nullopt;
  }

  Refusal read_body() {
    std::string_view rest = unparsed_;
    beast::error_code error;
    while (!parser_.is_done() && !rest.empty() && !error)
      rest.remove_prefix(parser_.put(boost::asio::buffer(rest.data(), rest.size()), error));
    unparsed_.erase(0, unparsed_.size() - rest.size());
    if (error && error != http::error::need_more) return refusal_for(error);
    if (!parser_.is_done() && unparsed_.size() > max_header_bytes)
      return HttpResponse::error(
          431, fmt::format("a chunk's header or a trailer has at most {} bytes", max_header_bytes));
    return std::nullopt;
  }

  static HttpResponse refusal_for(const beast::error_code& error) {
    if (error == http::error::body_limit)
      return HttpResponse::error(413, fmt::format("a body has at most {} bytes", max_body_bytes));
    return HttpResponse::error(400, "this is not an HTTP/1.1 request: " + error.message());
  }

  http::request_parser<http::string_body> parser_;
  std::string unparsed_;
  bool expects_continue_ = false;
};

HttpRequestParser::HttpRequestParser(const Address& from) : impl_(std::make_unique<Impl>(from)) {}
HttpRequestParser::~HttpRequestParser() = default;
HttpRequestParser::Progress HttpRequestParser::feed(std::string_view bytes) { return impl_->feed(bytes); }
bool HttpRequestParser::has_begun() const { return impl_->has_begun; }
bool HttpRequestParser::is_head() const { return impl_->is_head; }
const HttpRequest& HttpRequestParser::request() const { return impl_->request; }
const HttpResponse& HttpRequestParser::refusal() const { return impl_->refusal.value(); }

std::string response_head(const HttpResponse& response, std::int64_t unix_time_s) {
  http::response_header<> head;
  head.result(response.status);
  head.set(http::field::date, fmt::format("{:%a, %d %b %Y %H:%M:%S} GMT", fmt::gmtime(unix_time_s)));
  head.set(http::field::connection, "close");
  head.set(http::field::content_type, response.content_type);
  head.set(http::field::content_length,
           std::to_string(response.file ? response.file_bytes : response.body.size()));
  head.set(http::field::cache_control, "no-store");
  head.set("X-Content-Type-Options", "nosniff");
  for (const auto& [name, value] : response.headers) head.set(name, value);
  std::ostringstream text;
  text << head;
  return text.str();
}

std::optional<std::vector<std::pair<std::string, std::string>>> parse_query(std::string_view query) {
  std::vector<std::pair<std::string, std::string>> pairs;
  std::istringstream parts{std::string(query)};
  for (std::string part; std::getline(parts, part, '&');) {
    if (part.empty()) continue;
    std::ranges::replace(part, '+', ' ');
    const std::size_t equals = std::min(part.find('='), part.size());
    const std::optional<std::string> name = percent_decoded(part.substr(0, equals));
    const std::optional<std::string> value = percent_decoded(part.substr(std::min(equals + 1, part.size())));
    if (!name || !value || !is_utf8(*name) || !is_utf8(*value) || value->find('\0') != std::string::npos)
      return std::nullopt;
    pairs.emplace_back(*name, *value);
  }
  return pairs;
}

std::string percent_encoded(std::string_view text) {
  constexpr std::string_view unreserved =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~";
  std::string encoded;
  for (const char letter : text) {
    const bool is_plain = unreserved.find(letter) != std::string_view::npos;
    encoded += is_plain ? std::string(1, letter) : fmt::format("%{:02X}", static_cast<std::uint8_t>(letter));
  }
  return encoded;
}

}  // namespace mastaba
