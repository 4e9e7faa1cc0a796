#include "server/admin/front_desk.hpp"

#include <fmt/core.h>

#include <map>
#include <set>

#include "mastaba/sim/level.hpp"

namespace mastaba {

std::span<const EmbeddedFile> web_files();

namespace {

HttpResponse verdict_response(bool good, std::string_view otherwise) {
  return {good ? 200 : 503, fmt::format("{}\n", good ? "ok" : otherwise), "text/plain"};
}

std::optional<HttpResponse> web_file(std::string_view path) {
  const std::string_view name = path == "/" ? "index.html" : path.substr(1);
  const auto file = std::ranges::find(web_files(), name, &EmbeddedFile::name);
  if (file == web_files().end()) return std::nullopt;
  static const std::map<std::string_view, std::string> types{{".html", "text/html"},
                                                             {".css", "text/css"},
                                                             {".js", "text/javascript"},
                                                             {".json", "application/json"}};
  return HttpResponse{
      200,
      std::string(file->bytes),
      types.at(name.substr(name.rfind('.'))) + "; charset=utf-8",
      {{"Content-Security-Policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"}}};
}

bool is_strong_token(std::string_view token) {
  return token.size() >= FrontDesk::strong_token_characters &&
         std::set<char>(token.begin(), token.end()).size() >= FrontDesk::strong_token_different_characters;
}

// What follows the scheme and its spaces. Empty if the scheme is another.
std::string_view bearer_token_in(std::string_view authorization) {
  constexpr std::string_view scheme = "Bearer ";
  if (!same_name(authorization.substr(0, scheme.size()), scheme)) return {};
  const std::size_t start = authorization.find_first_not_of(' ', scheme.size());
  return authorization.substr(std::min(start, authorization.size()));
}

}  // namespace

std::optional<HttpResponse> FrontDesk::answer(const HttpRequest& request, Time now) {
  if (request.path.starts_with("/api/")) return check_token(request, now);
  std::optional<HttpResponse> page = public_page(request.path, now);
  if (!page) return HttpResponse::error(404, "there is no such route; /openapi.json lists them");
  if (request.method == "GET") return page;
  HttpResponse refusal = HttpResponse::error(405, "this route takes GET, HEAD");
  refusal.headers = {{"Allow", "GET, HEAD"}};
  return refusal;
}

void FrontDesk::set_token(std::string token) {
  const std::scoped_lock lock(token_mutex_);
  token_ = std::move(token);
}

std::string FrontDesk::token() {
  const std::scoped_lock lock(token_mutex_);
  return token_;
}

std::optional<HttpResponse> FrontDesk::public_page(std::string_view path, Time now) {
  if (!path.starts_with('/')) return std::nullopt;
  const Vitals vitals = monitor_.vitals();
  if (path == "/healthz") return verdict_response(vitals.is_ticking(now), "the ticks have stopped");
  if (path == "/readyz")
    return verdict_response(vitals.is_ticking(now) && vitals.census.admits, "no players are admitted");
  if (path == "/metrics")
    return HttpResponse{200, metrics_text(vitals, storage_), "text/plain; version=0.0.4; charset=utf-8"};
  return web_file(path);
}

std::optional<HttpResponse> FrontDesk::check_token(const HttpRequest& request, Time now) {
  HttpResponse refusal =
      HttpResponse::error(401, "the admin token is needed, as \"Authorization: Bearer TOKEN\"");
  refusal.headers = {{"WWW-Authenticate", "Bearer"}};
  const std::string_view given = bearer_token_in(request.authorization);
  if (given.empty()) return refusal;

  // Past the limit a weak token is refused even when it is right, or guessing would go on at full speed. A
  // strong one always works, so that someone at the admin's address, as behind a proxy, cannot lock them out.
  const std::string wanted = token();
  const Tick now_ticks = now * ticks_per_second / std::chrono::seconds{1};
  RateLimiter& guesses = wrong_tokens_.of(request.from);
  const bool may_guess = guesses.has_credit(now_ticks);
  if (same_secret(given, wanted) && (may_guess || is_strong_token(wanted))) return std::nullopt;
  if (!may_guess) {
    refusal = HttpResponse::error(429, "too many wrong tokens came from this address: wait a moment");
    refusal.headers = {{"Retry-After", "1"}};
    return refusal;
  }
  guesses.take(now_ticks);
  const bool may_log = log_lines_.take(now_ticks);
  if (may_log) log_(LogLevel::Warning, "a wrong admin token came from " + request.from.ip_text());
  refusal.body = HttpResponse::error(401, "the admin token is wrong").body;
  return refusal;
}

}  // namespace mastaba
