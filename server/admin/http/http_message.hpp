#pragma once

#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "net/transport/address.hpp"

// HTTP/1.1 requests and responses, without sockets.

namespace mastaba {

struct HttpRequest {
  std::string method;  // GET for HEAD too
  std::string path;    // decoded, valid UTF-8, and without its query
  std::string body;
  std::string authorization;
  Address from;
  std::string query;  // still encoded
};

struct HttpResponse {
  int status = 200;
  std::string body;
  std::string content_type = "application/json";
  std::vector<std::pair<std::string, std::string>> headers;
  // The body of a download, which is read piece by piece while the client takes it.
  std::shared_ptr<std::istream> file;
  std::uint64_t file_bytes = 0;

  static HttpResponse error(int status, std::string_view message);
  // The file at its present length, even if it then grows or is deleted. A 404 if it cannot be opened.
  static HttpResponse download(const std::filesystem::path& path);
};

// Parses one request from the bytes of a connection, however they are split.
class HttpRequestParser {
 public:
  static constexpr std::size_t max_request_line_bytes = 1024;
  static constexpr std::size_t max_header_bytes = 16384;
  static constexpr std::size_t max_body_bytes = 65536;

  enum class Progress {
    NeedsMore,
    NeedsContinue,  // the client sends its body once it has had `100 Continue`
    Complete,
    Refused,
  };

  explicit HttpRequestParser(const Address& from);
  ~HttpRequestParser();

  // Must not be called again after Complete or Refused.
  Progress feed(std::string_view bytes);

  bool has_begun() const;
  bool is_head() const;
  const HttpRequest& request() const;   // after Complete
  const HttpResponse& refusal() const;  // after Refused

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

// The status line and headers of a response after which the connection closes.
std::string response_head(const HttpResponse& response, std::int64_t unix_time_s);

// The names and values of "a=1&b=two+words". Nothing unless it is well encoded UTF-8.
std::optional<std::vector<std::pair<std::string, std::string>>> parse_query(std::string_view query);

// As one part of a path or of a query.
std::string percent_encoded(std::string_view text);

}  // namespace mastaba
