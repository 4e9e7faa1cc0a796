#include "server/admin/routes/routes.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "net/transport/enet/resolver.hpp"
#include "text/numbers.hpp"
#include "text/unicode/user_text.hpp"

namespace mastaba {
namespace {

// What stands for the pattern's {placeholder}, or nothing if the path does not match. A room's name holds no
// slash, but a range of addresses does.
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

// The log gets no password, and a room's name in place of its invitation.
std::string body_without_secrets(const AdminContext& context, Json body) {
  for (const auto& entry : body.items()) {
    const Setting* setting = find_setting(room_settings(), entry.key());
    if (setting != nullptr && setting->secret) entry.value() = "(hidden)";
    if (entry.key() == "room" && entry.value().is_string())
      entry.value() = context.rooms.resolve_name(entry.value().get<std::string>());
  }
  return body.dump(-1, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace).substr(0, 1000);
}

Json query_as_object(const std::string& query) {
  const auto pairs = parse_query(query);
  if (!pairs) throw InputError("the query is not percent-encoded UTF-8 text");
  Json object = Json::object();
  for (const auto& [name, value] : *pairs) {
    if (object.contains(name)) throw InputError(fmt::format("the query has {} twice", quoted_text(name)));
    object[name] = value;
  }
  return object;
}

HttpResponse run_route(const AdminContext& context, const HttpRequest& request, AdminAction& logged) {
  static const std::vector<Route> routes = admin_routes();
  std::string other_methods;
  for (const Route& route : routes) {
    std::optional<std::string> name = match_path(route.path, request.path);
    if (!name) continue;
    if (const std::size_t hole = route.path.find("{room}"); hole != std::string_view::npos) {
      const std::size_t typed_bytes = name->size();
      name = context.rooms.resolve_name(*name);
      logged.path = std::string(request.path).replace(hole, typed_bytes, *name);
    }
    if (route.method != request.method) {
      other_methods += fmt::format("{}{}", other_methods.empty() ? "" : ", ",
                                   route.method == "GET" ? "GET, HEAD" : route.method);
      continue;
    }
    logged.route = route.path;
    logged.may_name_player = route.path.ends_with("{player}") || route.path.ends_with("{target}");
    const bool reads_query = route.method == "GET" && !route.keys.empty();
    const Json body = reads_query ? query_as_object(request.query) : parse_object(request.body);
    if (!route.takes_any_key()) expect_only_keys(body, route.keys);
    logged.body = body_without_secrets(context, body);
    if (body.contains("player")) logged.may_name_player = true;
    logged.names_address = body.contains("address") || parse_ip(name->substr(0, name->find('/'))).has_value();
    return route.run({context, *name, body, logged});
  }
  return no_route_response(other_methods);
}

}  // namespace

std::vector<Route> admin_routes() {
  std::vector<Route> all;
  for (const std::vector<Route>& some :
       {room_routes(), server_routes(), player_routes(), file_routes(), result_routes(), backend_routes(),
        moderation_routes(), fleet_routes()})
    all.insert(all.end(), some.begin(), some.end());
  return all;
}

HttpResponse answer_admin(const AdminContext& context, const HttpRequest& request,
                          std::optional<PlayerId> moderator) {
  AdminAction logged{.method = request.method, .path = request.path, .moderator = moderator};
  if (!moderator) logged.address = request.from.ip_text();
  HttpResponse response;
  try {
    response = run_route(context, request, logged);
  } catch (const NotFound& error) {
    response = HttpResponse::error(404, error.what());
  } catch (const Conflict& error) {
    response = HttpResponse::error(409, error.what());
  } catch (const InputError& error) {
    response = HttpResponse::error(400, error.what());
  } catch (const DatabaseError& error) {
    response = HttpResponse::error(503, fmt::format("the database has failed: {}", error.what()));
  } catch (const ServerStopping& error) {
    response = HttpResponse::error(503, error.what());
  } catch (const std::exception& error) {
    response = HttpResponse::error(500, error.what());
  }
  if (request.method != "GET" || request.path.starts_with("/api/recordings/") ||
      request.path == "/api/backup") {
    const std::string actor =
        moderator ? "moderator " + player_id_text(*moderator) : "admin at " + request.from.ip_text();
    context.log(LogLevel::Info, fmt::format("{}: {} {:?} {} gave {}", actor, request.method, logged.path,
                                            logged.body, response.status));
    logged.status = response.status;
    // Without an account, forgetting the person would never find this name.
    if (logged.may_name_player && !logged.account && response.status != 200) {
      logged.path = logged.route;
      logged.body.clear();
    }
    if (!logged.route.empty()) context.moderation.note(std::move(logged));
  }
  return response;
}

HttpResponse json_response(const Json& json, int status) { return {status, json_text(json) + "\n"}; }
HttpResponse done_response() { return json_response(Json::object()); }

HttpResponse no_route_response(const std::string& other_methods) {
  if (other_methods.empty())
    return HttpResponse::error(404, "there is no such route; /openapi.json lists them");
  HttpResponse response = HttpResponse::error(405, "this route takes " + other_methods);
  response.headers = {{"Allow", other_methods}};
  return response;
}

std::string Call::room_in_body() const {
  const std::string typed = text_in(body, "room", "");
  return typed.empty() ? typed : rooms.resolve_name(typed);
}

std::int64_t Call::number_in_query(const char* key, std::int64_t least, std::int64_t most,
                                   std::int64_t if_absent) const {
  if (!body.contains(key)) return if_absent;
  const std::optional<std::int64_t> number = parse_number<std::int64_t>(text_in(body, key));
  return number_in({{key, number ? Json(*number) : Json()}}, key, least, most);
}

Room& room_named(Server& server, std::string_view name) {
  Room* room = server.room(name);
  if (room == nullptr) throw NotFound("there is no room named " + quoted_text(name));
  return *room;
}

}  // namespace mastaba
