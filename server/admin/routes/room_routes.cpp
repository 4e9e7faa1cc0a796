#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "mastaba/sim/step.hpp"
#include "server/admin/routes/routes.hpp"

namespace mastaba {
namespace {

constexpr int max_map_cells_across = 512;

Json player_json(const PlayerReport& player) {
  const std::optional<LinkReport>& link = player.link;
  return {{"name", player.name},
          {"score", player.score},
          {"connected", player.connected},
          {"id", player_id_text(player.person.id)},
          {"account", account_json(player.person)},
          {"bot", player.server_bot},
          {"muted", player.muted},
          {"address", link ? Json(link->address.ip_text()) : Json()},
          {"transport", link ? Json(link->transport) : Json()},
          {"ping_ms", link ? Json(link->round_trip_ms) : Json()},
          {"loss", link ? Json(std::round(link->loss * 1000) / 1000) : Json()}};
}

Json spectator_json(const PlayerReport& spectator) {
  return {{"name", spectator.name},
          {"id", player_id_text(spectator.person.id)},
          {"account", account_json(spectator.person)},
          {"muted", spectator.muted},
          {"address", spectator.link->address.ip_text()}};
}

Json room_json(const RoomReport& room, const LayeredSettings& settings) {
  Json json{{"name", room.name},
            {"tick", room.tick},
            {"phase", room.phase},
            {"map", room.map},
            {"mode", room.mode},
            {"rotation", room.rotation},
            {"paused", room.paused},
            {"waiting_for", room.waiting_for},
            {"bots", room.bots},
            {"spectators", room.spectators.size()},
            {"password", room.asks_password},
            {"players", Json::array()},
            {"spectator_list", Json::array()}};
  for (const PlayerReport& player : room.players) json["players"].push_back(player_json(player));
  for (const PlayerReport& spectator : room.spectators)
    json["spectator_list"].push_back(spectator_json(spectator));
  for (const Setting& setting : room_settings()) {
    if (is_listed_with_room(setting))
      json[std::string(setting.name)] = Setting::json(settings.value(setting.name));
  }
  // The game has a say in these two.
  json["max_players"] = room.places;
  json["max_spectators"] = room.spectator_places;
  return json;
}

Json one_room_json(const Call& call, const std::string& name) {
  const RoomReport room =
      call.mailbox.call([&](Server& server) { return server.report(room_named(server, name)); });
  const LayeredSettings settings = call.rooms.settings_of({name}).at(0);
  Json json = room_json(room, settings);
  json["settings"] = settings_json(settings);
  if (!settings.has("map")) {
    json["settings"]["map"]["value"] = room.rotation;
    json["settings"]["map"]["text"] = room.rotation.at(0);
  }
  json["settings"]["max_spectators"]["value"] = room.spectator_places;
  json["settings"]["max_spectators"]["text"] = std::to_string(room.spectator_places);
  return json;
}

HttpResponse list_rooms(const Call& call) {
  const std::vector<RoomReport> reports = call.mailbox.call([](Server& server) { return server.reports(); });
  std::vector<std::string> names;
  for (const RoomReport& room : reports) names.push_back(room.name);
  const std::vector<LayeredSettings> settings = call.rooms.settings_of(names);
  Json rooms = Json::array();
  for (std::size_t i = 0; i < reports.size(); ++i) rooms.push_back(room_json(reports[i], settings[i]));
  return json_response({{"rooms", std::move(rooms)}});
}

HttpResponse show_room(const Call& call) { return json_response(one_room_json(call, call.name)); }

// The body without the room's name, and with each key as the table spells it.
Json edits_in(const Call& call) {
  Json edits = Json::object();
  for (const auto& entry : call.body.items()) {
    if (plain_key(entry.key()) != "name")
      edits[std::string(setting_named(room_settings(), entry.key()).name)] = entry.value();
  }
  return edits;
}

HttpResponse open_room(const Call& call) {
  const std::string name = room_name_from(text_in(call.body, "name"));
  if (call.fleet != nullptr) call.fleet->require_free_name(name);
  call.rooms.open(name, edits_in(call));
  if (call.fleet != nullptr) call.fleet->publish();
  return json_response(one_room_json(call, name), 201);
}

HttpResponse close_room(const Call& call) {
  call.rooms.close(call.name);
  if (call.fleet != nullptr) call.fleet->publish();
  return done_response();
}

HttpResponse change_room(const Call& call) {
  if (!same_name(text_in(call.body, "name", call.name), call.name))
    throw InputError("a room cannot be renamed");
  const LossNotes dropped = call.rooms.change(call.name, edits_in(call));
  Json room = one_room_json(call, call.name);
  room["dropped"] = dropped;
  return json_response(room);
}

HttpResponse change_map(const Call& call) {
  const Json& typed = value_in(call.body, "map");
  const SettingValue value = setting_named(room_settings(), "map").read(typed == "" ? Json::array() : typed);
  const auto& maps = std::get<std::vector<std::string>>(value);
  const std::string mode = text_in(call.body, "mode", "");
  if (maps.size() == 1) {
    call.rooms.play(call.name, maps[0], mode);
  } else {
    call.rooms.change(call.name, {{"map", maps}, {"mode", mode}}, /*starts_anew=*/true);
  }
  return show_room(call);
}

// The rules decide what a pause means, so this tries it on a copy. A countdown may have to end first.
bool would_pause(Checkpoint match) {
  constexpr Tick longest_wait_ticks = Tick{10} * ticks_per_second;
  const Game& game = match.world.game();
  Scratch scratch(game);
  std::vector<WorldCommand> commands{game.command(Hold{false}), game.command(SetPaused{true})};
  for (Tick waited = 0; waited < longest_wait_ticks; ++waited) {
    std::vector<WorldEvent> events;
    step(*match.stage, match.world, commands, events, scratch);
    commands.clear();
    if (match.world.get<Progress>(world_entity).over) return false;
    if (match.world.get<Clock>(world_entity).paused) return true;
  }
  return false;
}

HttpResponse pause_room(const Call& call) {
  const bool paused = switch_in(call.body, "paused", true);
  if (paused) {
    const Checkpoint match = call.with_room([](const Room& room) { return room.checkpoint(); });
    if (!would_pause(match))
      throw Conflict(fmt::format("the match cannot be paused in its phase {}", phase_of(match.world)));
  }
  call.mailbox.call([&](Server& server) { server.set_paused(room_named(server, call.name), paused); });
  return done_response();
}

char cell_letter(TileFlags flags) {
  if ((flags & solid_tile) != 0) return '#';
  if ((flags & one_way_tile) != 0) return '-';
  return flags != 0 ? '^' : '.';
}

HttpResponse show_terrain(const Call& call) {
  const auto stage = call.with_room([](const Room& room) { return room.stage(); });
  const Terrain& terrain = stage->terrain();
  const int stride =
      (std::max(terrain.columns(), terrain.rows()) + max_map_cells_across - 1) / max_map_cells_across;
  Json rows = Json::array();
  for (int row = 0; row < terrain.rows(); row += stride) {
    std::string cells;
    for (int column = 0; column < terrain.columns(); column += stride)
      cells += cell_letter(terrain.at(column, row));
    rows.push_back(std::move(cells));
  }
  return json_response({{"map", stage->level().name},
                        {"cell_w", stride * terrain.tile_px(Axis::X)},
                        {"cell_h", stride * terrain.tile_px(Axis::Y)},
                        {"rows", std::move(rows)}});
}

HttpResponse show_entities(const Call& call) {
  const WorldState world = call.with_room([](const Room& room) { return room.world(); });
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

}  // namespace

// routes.hpp says how to add a route.
std::vector<Route> room_routes() {
  return {{"GET", "/api/rooms", {}, list_rooms},
          {"POST", "/api/rooms", {"*"}, open_room},
          {"GET", "/api/rooms/{room}", {}, show_room},
          {"PATCH", "/api/rooms/{room}", {"*"}, change_room},
          {"DELETE", "/api/rooms/{room}", {}, close_room},
          {"POST", "/api/rooms/{room}/map", {"map", "mode"}, change_map},
          {"POST", "/api/rooms/{room}/pause", {"paused"}, pause_room},
          {"GET", "/api/rooms/{room}/terrain", {}, show_terrain},
          {"GET", "/api/rooms/{room}/entities", {}, show_entities}};
}

}  // namespace mastaba
