#include "server/admin/front_desk.hpp"

#include <fmt/core.h>

#include <map>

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

}  // namespace

std::optional<HttpResponse> FrontDesk::answer(const HttpRequest& request, Time now) {
  if (request.path.starts_with("/api/")) return check_token(request, now);
  if (request.method == "GET" && request.path.starts_with('/')) {
    const Vitals vitals = monitor_.vitals();
    if (request.path == "/healthz") return verdict_response(vitals.is_ticking(now), "the ticks have stopped");
    if (request.path == "/readyz")
      return verdict_response(vitals.is_ticking(now) && vitals.census.admits, "no players are admitted");
    if (request.path == "/metrics")
      return HttpResponse{200, metrics_text(vitals, storage_), "text/plain; version=0.0.4; charset=utf-8"};
    if (auto file = web_file(request.path)) return file;
  }
  return HttpResponse::error(404, "there is no such route; /openapi.json lists them");
}

std::optional<HttpResponse> FrontDesk::check_token(const HttpRequest& request, Time now) {
  HttpResponse refusal =
      HttpResponse::error(401, "the admin token is needed, as \"Authorization: Bearer TOKEN\"");
  refusal.headers = {{"WWW-Authenticate", "Bearer"}};
  constexpr std::string_view scheme = "Bearer ";
  const std::string_view given = request.authorization;
  if (!same_name(given.substr(0, scheme.size()), scheme) || given.size() <= scheme.size()) return refusal;

  // Past the limit the right one is refused too, or guessing would go on at full speed.
  const Tick now_ticks = now * ticks_per_second / std::chrono::seconds{1};
  Allowance& guesses = wrong_tokens_.of(request.from);
  if (!guesses.has_credit(now_ticks)) {
    refusal = HttpResponse::error(429, "too many wrong tokens came from this address: wait a moment");
    refusal.headers = {{"Retry-After", "1"}};
    return refusal;
  }
  if (same_secret(given.substr(scheme.size()), token_)) return std::nullopt;
  guesses.take(now_ticks);
  if (log_lines_.take(now_ticks))
    log_(LogLevel::Warning, "a wrong admin token came from " + request.from.ip_text());
  refusal.body = HttpResponse::error(401, "the admin token is wrong").body;
  return refusal;
}

}  // namespace mastaba
