#include <nlohmann/json.hpp>

#include "server/admin/routes/routes.hpp"

namespace mastaba {
namespace {

constexpr std::size_t max_shown_fleet_rooms = 10'000;

const char* server_state_name(const directory::ServerRow& server) {
  if (!server.is_live) return server.has_stopped ? "stopped" : "silent";
  return server.admits ? "live" : "draining";
}

Json fleet_json(Connection& connection) {
  const std::vector<directory::RoomRow> rooms = directory::all_rooms(connection, max_shown_fleet_rooms);
  std::map<std::string, int> room_counts;
  for (const directory::RoomRow& room : rooms) ++room_counts[room.server];
  Json fleet{{"servers", Json::array()}, {"rooms", Json::array()}};
  std::map<std::string, Json> addresses;
  for (const directory::ServerRow& server : directory::read_servers(connection)) {
    addresses[server.id] = server.place.address.text();
    if (server.has_stopped && room_counts[server.id] == 0) continue;
    fleet["servers"].push_back({{"address", addresses[server.id]},
                                {"state", server_state_name(server)},
                                {"clients", server.is_live ? server.clients : 0},
                                {"rooms", room_counts[server.id]}});
  }
  for (const directory::RoomRow& room : rooms) {
    const RoomListing listing = room.listing.value_or(RoomListing{});
    fleet["rooms"].push_back({{"name", room.name},
                              {"server", addresses[room.server]},
                              {"map", listing.map},
                              {"players", listing.players},
                              {"places", listing.places},
                              {"fence", room.fence},
                              {"moving_to", addresses[room.heir]}});
  }
  return fleet;
}

HttpResponse show_fleet(const Call& call) {
  if (call.fleet == nullptr)
    return json_response({{"servers", Json::array()}, {"rooms", Json::array()}, {"address", nullptr}});
  Json fleet = call.database().call(fleet_json);
  fleet["address"] = call.fleet->place().address.text();
  return json_response(fleet);
}

HttpResponse move_room(const Call& call) {
  if (call.fleet == nullptr) throw Conflict("rooms move only within a fleet, which --database joins");
  call.fleet->move(room_name_from(call.name), text_in(call.body, "to"));
  return done_response();
}

}  // namespace

// routes.hpp says how to add a route.
std::vector<Route> fleet_routes() {
  return {{"GET", "/api/fleet", {}, show_fleet}, {"POST", "/api/rooms/{room}/move", {"to"}, move_room}};
}

}  // namespace mastaba
