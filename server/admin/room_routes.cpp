#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "mastaba/sim/step.hpp"
#include "server/access/user_text.hpp"
#include "server/admin/api.hpp"
#include "server/admin/fields.hpp"

namespace mastaba {
namespace {

constexpr int max_map_cells_across = 512;

Json player_json(const PlayerReport& player) {
  const std::optional<LinkReport>& link = player.link;
  return {{"name", player.name},
          {"score", player.score},
          {"connected", player.connected},
          {"id", player_id_text(player.id)},
          {"bot", player.server_bot},
          {"muted", player.muted},
          {"address", link ? Json(link->address.ip_text()) : Json()},
          {"ping_ms", link ? Json(link->round_trip_ms) : Json()},
          {"loss", link ? Json(std::round(link->loss * 1000) / 1000) : Json()}};
}

Json room_json(const RoomReport& room) {
  Json players = Json::array();
  for (const PlayerReport& player : room.players) players.push_back(player_json(player));
  return {{"name", room.name},
          {"tick", room.tick},
          {"phase", room.phase},
          {"map", room.map},
          {"mode", room.mode},
          {"rotation", room.rotation},
          {"paused", room.paused},
          {"max_players", room.max_players},
          {"bots", room.bots},
          {"bot_fill", room.bot_fill},
          {"bot_skill", skill_name(room.bot_skill)},
          {"spectators", room.spectators},
          {"password", room.asks_password},
          {"unlisted", room.unlisted},
          {"players", std::move(players)}};
}

Json one_room_json(AdminControls& controls, const std::string& name) {
  return room_json(
      controls.mailbox.call([&](Server& server) { return server.report(room_named(server, name)); }));
}

HttpResponse list_rooms(const Call& call) {
  Json rooms = Json::array();
  for (const RoomReport& room : call.controls.mailbox.call([](Server& server) { return server.reports(); }))
    rooms.push_back(room_json(room));
  return json_response({{"rooms", std::move(rooms)}});
}

HttpResponse show_room(const Call& call) { return json_response(one_room_json(call.controls, call.name)); }

RoomSpec edited(RoomSpec spec, const Json& body) {
  for (const auto& entry : body.items()) spec.set(entry.key(), entry.value());
  return spec;
}

HttpResponse open_room(const Call& call) {
  needed(call.body, "name");
  const RoomSpec spec = edited({}, call.body);
  call.controls.rooms.open(spec);
  return json_response(one_room_json(call.controls, spec.name), 201);
}

HttpResponse close_room(const Call& call) {
  call.controls.rooms.close(call.name);
  return done_response();
}

HttpResponse change_room(const Call& call) {
  const RoomSpec& present = call.controls.rooms.spec_of(call.name);
  const RoomSpec spec = edited(present, call.body);
  if (spec.name != present.name) throw InputError("a room cannot be renamed");
  call.controls.rooms.change(spec, RoomKeeper::When::NextMatch);
  return show_room(call);
}

HttpResponse change_map(const Call& call) {
  needed(call.body, "map");
  RoomSpec spec = call.controls.rooms.spec_of(call.name);
  spec.mode.clear();
  call.controls.rooms.change(edited(spec, call.body), RoomKeeper::When::Now);
  return show_room(call);
}

HttpResponse pause_room(const Call& call) {
  const bool paused = as_switch("paused", call.body.value("paused", Json(true)));
  call.controls.mailbox.call([&](Server& server) {
    Room& room = room_named(server, call.name);
    room.submit(room.world().game().command(SetPaused{paused}));
  });
  return done_response();
}

HttpResponse announce(const Call& call) {
  const std::string text =
      clean_text(as_text("text", needed(call.body, "text")), ChatLine::max_text_bytes + 4);
  if (text.empty() || text.size() > ChatLine::max_text_bytes)
    throw InputError(fmt::format("text must have from 1 to {} bytes", ChatLine::max_text_bytes));
  const std::string room = as_text("room", call.body.value("room", Json("")));
  call.controls.mailbox.call(
      [&](Server& server) { server.announce(room.empty() ? nullptr : &room_named(server, room), text); });
  return done_response();
}

HttpResponse show_terrain(const Call& call) {
  const auto stage =
      call.controls.mailbox.call([&](Server& server) { return room_named(server, call.name).stage(); });
  const Terrain& terrain = stage->terrain();
  const int stride =
      (std::max(terrain.columns(), terrain.rows()) + max_map_cells_across - 1) / max_map_cells_across;
  Json rows = Json::array();
  for (int row = 0; row < terrain.rows(); row += stride) {
    std::string cells;
    for (int column = 0; column < terrain.columns(); column += stride) {
      const TileFlags flags = terrain.at(column, row);
      cells += (flags & solid_tile) != 0 ? '#' : (flags & one_way_tile) != 0 ? '-' : flags != 0 ? '^' : '.';
    }
    rows.push_back(std::move(cells));
  }
  return json_response({{"map", stage->level().name},
                        {"cell_w", stride * terrain.tile_px(Axis::X)},
                        {"cell_h", stride * terrain.tile_px(Axis::Y)},
                        {"rows", std::move(rows)}});
}

HttpResponse show_entities(const Call& call) {
  const WorldState world =
      call.controls.mailbox.call([&](Server& server) { return room_named(server, call.name).world(); });
  Json entities = Json::array();
  world.each<Body>([&](EntityId entity, const Body& /*body*/) {
    const Archetype& archetype = archetype_of(world, entity);
    if (archetype.reach == Reach::Server || archetype.reach == Reach::Owner) return;
    const Box box = world.box(entity);
    entities.push_back({{"archetype", archetype.name},
                        {"state", state_of(world, entity).name},
                        {"x", box.min.x.round()},
                        {"y", box.min.y.round()},
                        {"w", box.size().x.round()},
                        {"h", box.size().y.round()}});
    if (const auto* player = world.find<Player>(entity)) entities.back()["name"] = player->name.view();
  });
  return json_response({{"tick", world.tick()}, {"entities", std::move(entities)}});
}

template <bool Drains>
HttpResponse set_draining(const Call& call) {
  call.controls.mailbox.call([](Server& server) { server.drain(Drains); });
  return done_response();
}

}  // namespace

std::vector<Route> room_routes() {
  return {{"GET", "/api/rooms", {}, list_rooms},
          {"POST", "/api/rooms", {"*"}, open_room},
          {"GET", "/api/rooms/{room}", {}, show_room},
          {"PATCH", "/api/rooms/{room}", {"*"}, change_room},
          {"DELETE", "/api/rooms/{room}", {}, close_room},
          {"POST", "/api/rooms/{room}/map", {"map", "mode"}, change_map},
          {"POST", "/api/rooms/{room}/pause", {"paused"}, pause_room},
          {"GET", "/api/rooms/{room}/terrain", {}, show_terrain},
          {"GET", "/api/rooms/{room}/entities", {}, show_entities},
          {"POST", "/api/announce", {"text", "room"}, announce},
          {"POST", "/api/drain", {}, set_draining<true>},
          {"DELETE", "/api/drain", {}, set_draining<false>}};
}

}  // namespace mastaba
