// What anyone may ask for without the admin token: probes, metrics, and the files of the dashboard.

#include <fmt/core.h>

#include "server/admin/metrics.hpp"
#include "server/admin/routes/routes.hpp"

namespace mastaba {

std::span<const EmbeddedFile> web_files();

namespace {

HttpResponse probe_response(bool good, std::string_view otherwise) {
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

std::optional<HttpResponse> public_page(const AdminContext& context, std::string_view path) {
  if (!path.starts_with('/')) return std::nullopt;
  const Telemetry telemetry = context.monitor.telemetry();
  const bool is_ticking = telemetry.is_ticking(monotonic_now());
  if (path == "/healthz") return probe_response(is_ticking, "the ticks have stopped");
  if (path == "/readyz")
    return probe_response(is_ticking && telemetry.census.admits, "no players are admitted");
  if (path == "/metrics")
    return HttpResponse{200,
                        metrics_text(telemetry, context.data_folder, context.store,
                                     context.fleet != nullptr ? &context.fleet->stats() : nullptr),
                        "text/plain; version=0.0.4; charset=utf-8"};
  return web_file(path);
}

}  // namespace

HttpResponse answer_public(const AdminContext& context, const HttpRequest& request) {
  const std::optional<HttpResponse> page = public_page(context, request.path);
  if (!page) return no_route_response("");
  return request.method == "GET" ? *page : no_route_response("GET, HEAD");
}

}  // namespace mastaba
