#include "server/admin/api.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "net/protocol/game_description.hpp"
#include "server/access/user_text.hpp"
#include "server/admin/fields.hpp"

namespace mastaba {
namespace {

// What stands for {name}, or nothing if the path is another. Only a name at the end may hold a slash.
std::optional<std::string> match_path(std::string_view pattern, std::string_view path) {
  const std::size_t hole = pattern.find('{');
  if (hole == std::string_view::npos) return pattern == path ? std::optional<std::string>("") : std::nullopt;
  const std::string_view after = pattern.substr(pattern.find('}') + 1);
  if (path.size() <= hole + after.size() || !path.starts_with(pattern.substr(0, hole)) ||
      !path.ends_with(after))
    return std::nullopt;
  const std::string_view name = path.substr(hole, path.size() - hole - after.size());
  if (name.find('/') != std::string_view::npos && pattern.starts_with("/api/rooms")) return std::nullopt;
  return std::string(name);
}

HttpResponse run_route(AdminControls& controls, const HttpRequest& request, std::string& logged_body) {
  static const std::vector<Route> routes = admin_routes();
  std::string other_methods;
  for (const Route& route : routes) {
    const std::optional<std::string> name = match_path(route.path, request.path);
    if (!name) continue;
    if (route.method != request.method) {
      other_methods += fmt::format("{}{}", other_methods.empty() ? "" : ", ", route.method);
      continue;
    }
    const Json body = parse_object(request.body);
    if (route.keys != std::vector<std::string_view>{"*"}) expect_only_keys(body, route.keys);
    Json shown = body;
    for (const auto& entry : shown.items()) {
      if (plain_key(entry.key()) == "password") entry.value() = "(hidden)";
    }
    logged_body = shown.dump(-1, ' ', /*ensure_ascii=*/true).substr(0, 1000);
    return route.run({controls, *name, body});
  }
  if (other_methods.empty()) throw NotFound("there is no such route; /openapi.json lists them");
  HttpResponse response = HttpResponse::error(405, "this route takes " + other_methods);
  response.headers = {{"Allow", other_methods}};
  return response;
}

}  // namespace

std::vector<Route> admin_routes() {
  std::vector<Route> all;
  for (const std::vector<Route>& some : {room_routes(), player_routes(), file_routes()})
    all.insert(all.end(), some.begin(), some.end());
  return all;
}

HttpResponse answer_admin(AdminControls& controls, const HttpRequest& request) {
  std::string logged_body;
  HttpResponse response;
  try {
    response = run_route(controls, request, logged_body);
  } catch (const NotFound& error) {
    response = HttpResponse::error(404, error.what());
  } catch (const Conflict& error) {
    response = HttpResponse::error(409, error.what());
  } catch (const InputError& error) {
    response = HttpResponse::error(400, error.what());
  } catch (const ServerStopping& error) {
    response = HttpResponse::error(503, error.what());
  } catch (const std::exception& error) {
    response = HttpResponse::error(500, error.what());
  }
  if (request.method != "GET" || request.path.starts_with("/api/recordings/")) {
    controls.log(LogLevel::Info, fmt::format("admin at {}: {} {:?} {} gave {}", request.from.ip_text(),
                                             request.method, request.path, logged_body, response.status));
  }
  return response;
}

HttpResponse json_response(const Json& json, int status) { return {status, json_text(json) + "\n"}; }
HttpResponse done_response() { return json_response(Json::object()); }

Room& room_named(Server& server, std::string_view name) {
  Room* room = server.room(name);
  if (room == nullptr) throw NotFound("there is no room named " + quoted_text(name));
  return *room;
}

}  // namespace mastaba
