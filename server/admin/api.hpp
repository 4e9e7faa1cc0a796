#pragma once

#include <functional>
#include <span>
#include <string>

#include "server/admin/http_server.hpp"
#include "server/admin/room_keeper.hpp"
#include "server/admin/sanction_list.hpp"

namespace mastaba {

// All that the admin's routes act on.
struct AdminControls {
  Mailbox& mailbox;
  RoomKeeper& rooms;
  SanctionList& sanctions;
  Storage& storage;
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

// For a request whose token was right. It may wait for a tick and for the disk. Every change is logged.
HttpResponse answer_admin(AdminControls& controls, const HttpRequest& request);

// For the files that hold the routes.
std::vector<Route> room_routes();
std::vector<Route> player_routes();
std::vector<Route> file_routes();
HttpResponse json_response(const Json& json, int status = 200);
HttpResponse done_response();
// Throws NotFound.
Room& room_named(Server& server, std::string_view name);

}  // namespace mastaba
