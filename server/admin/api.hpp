#pragma once

#include <functional>
#include <span>
#include <string>

#include "server/admin/http/http_server.hpp"
#include "server/admin/recent_players.hpp"
#include "server/admin/sanction_list.hpp"
#include "server/settings/room_keeper.hpp"

namespace mastaba {

// All that the admin's routes act on.
struct AdminControls {
  const Game& game;
  Mailbox& mailbox;
  RoomKeeper& rooms;
  SanctionList& sanctions;
  RecentPlayers& recent_players;
  DataFolder& storage;
  std::function<std::int64_t()> unix_time_s;
  Log log;
  std::optional<Address> gateway;  // which may hide many players
};

struct Call {
  AdminControls& controls;
  const std::string& name;  // what stands for {name} in the route's path
  const Json& body;
};

struct Route {
  std::string_view method;
  std::string_view path;
  std::vector<std::string_view> keys;  // that its body may have; "*" for any
  HttpResponse (*run)(const Call&);
};

// web/openapi.json describes the same ones.
std::vector<Route> admin_routes();

// For a request whose token was right. It may wait for a tick and for the disk, and several may run at once.
// Every change is logged.
HttpResponse answer_admin(AdminControls& controls, const HttpRequest& request);

// For the files that hold the routes.
std::vector<Route> room_routes();
std::vector<Route> player_routes();
std::vector<Route> file_routes();
std::vector<Route> settings_routes();
// Each with its value and its layer.
Json settings_json(const LayeredSettings& settings);
// Whether its value also stands among a room's own keys, in the list of rooms.
bool is_listed_with_room(const Setting& setting);
Json account_json(const Person& person);
// The name of the room that the key "room" means, or "" without one.
std::string room_in_body(const Call& call);
HttpResponse json_response(const Json& json, int status = 200);
HttpResponse done_response();
// Throws NotFound.
Room& room_named(Server& server, std::string_view name);

}  // namespace mastaba
