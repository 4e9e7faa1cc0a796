#pragma once

#include "server/admin/http/http_message.hpp"
#include "server/admin/moderation/moderation_log.hpp"
#include "server/admin/moderation/moderator_list.hpp"
#include "server/admin/monitor.hpp"
#include "server/admin/sanction_list.hpp"
#include "server/fleet/fleet.hpp"
#include "server/settings/json_input.hpp"
#include "server/settings/room_manager.hpp"

// To add a route to the admin API:
// 1. Write its function in the *_routes.cpp of its subject, and add an entry to the table at the end of that
//    file. The token check, the refusal of unknown keys and the log come with the entry.
// 2. Describe it in server/admin/web/openapi.json, with "format": "int64" on times, ticks, sizes and seeds.
//    Then run scripts/update-settings, which formats that file. Tests compare its path, method and request
//    keys with the entry, but nothing checks your description of the answer.
// 3. For a `mastaba ctl` action, add an entry to a table in server/tool/ctl_actions.cpp, and to the list of
// actions
//    in tests/e2e/operation_test.sh.

namespace mastaba {

// All that the routes act on.
struct AdminContext {
  const Game& game;
  Mailbox& mailbox;
  RoomManager& rooms;
  SanctionList& sanctions;
  ModeratorList& moderators;
  const ModerationLog& moderation;
  DataFolder& data_folder;
  Store& store;
  const Monitor& monitor;
  Log log;
  std::optional<Address> gateway;  // of this host; behind a proxy, every player comes from it
  std::function<void()>
      wait_for_notes;      // until the visits and the chat so far have been handed to the database
  Fleet* fleet = nullptr;  // null outside one

  SaveStore& saves() const { return fleet != nullptr ? fleet->saves() : data_folder.saves(); }
};

// Throws NotFound.
Room& room_named(Server& server, std::string_view name);

// What a route's function is given. It runs on a thread of its own, so it reaches the server through the
// mailbox.
struct Call : AdminContext {
  std::string name;     // what stands for the {placeholder} in the route's path
  const Json& body;     // of a GET, its query, in which every value is a text
  AdminAction& logged;  // what the admins' log will say of it

  Database& database() const { return store.database(); }

  // Runs `job` on the room that the path names, between two ticks, and returns its result.
  auto with_room(auto job) const {
    return mailbox.call([&](Server& server) { return job(room_named(server, name)); });
  }
  // The name of the room that the body's key "room" means, or "" without that key.
  std::string room_in_body() const;
  // Throws InputError if the query has that key with another value than a whole number in the range.
  std::int64_t number_in_query(const char* key, std::int64_t least, std::int64_t most,
                               std::int64_t if_absent) const;
};

struct Route {
  std::string_view method;
  std::string_view path;
  std::vector<std::string_view> keys;  // that its body or query may have, or "*" for any
  HttpResponse (*run)(const Call&);    // refuses by throwing InputError, NotFound or Conflict

  bool takes_any_key() const { return !keys.empty() && keys.front() == "*"; }
};

std::vector<Route> room_routes();
std::vector<Route> server_routes();
std::vector<Route> player_routes();
std::vector<Route> file_routes();
std::vector<Route> result_routes();
std::vector<Route> backend_routes();
std::vector<Route> moderation_routes();
std::vector<Route> fleet_routes();
// All of the above.
std::vector<Route> admin_routes();

// For a request under /api/ whose token was right. It may wait for a tick and for the disk, and several may
// run at once. Every change is logged, under the moderator if it comes from one.
HttpResponse answer_admin(const AdminContext& context, const HttpRequest& request,
                          std::optional<PlayerId> moderator = {});
// For any other request. It never waits.
HttpResponse answer_public(const AdminContext& context, const HttpRequest& request);

HttpResponse json_response(const Json& json, int status = 200);
HttpResponse done_response();
// A 405 if the path takes other methods, and else a 404.
HttpResponse no_route_response(const std::string& other_methods);
// Each setting with its value and its layer.
Json settings_json(const LayeredSettings& settings);
// Whether the setting's value also stands among a room's own keys, in the list of rooms.
bool is_listed_with_room(const Setting& setting);
Json account_json(const Person& person);

}  // namespace mastaba
