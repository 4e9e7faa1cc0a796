#include "server/fleet/directory.hpp"

#include <nlohmann/json.hpp>

#include "net/secure/keys.hpp"
#include "net/transport/enet/resolver.hpp"

namespace mastaba::directory {
namespace {

constexpr std::size_t max_listed_rooms = 1024;  // as many as a client asks for

ServerPlace place_from(const SqlValue& address, const SqlValue& page_url) {
  return {resolve_address(address.text(), 0), page_url.text()};
}

Json listing_json(const RoomListing& room) {
  return {{"name", room.name},       {"map", room.map},
          {"mode", room.mode},       {"phase", room.phase},
          {"players", room.players}, {"places", room.places},
          {"bots", room.bots},       {"password", room.asks_password}};
}

Json ids_json(std::span<const PlayerId> ids) {
  Json list = Json::array();
  for (const PlayerId id : ids) list.push_back(player_id_text(id));
  return list;
}

Json spectators_json(std::span<const Spectator> spectators) {
  Json list = Json::array();
  for (const auto& [id, account, name] : spectators)
    list.push_back({{"id", player_id_text(id)}, {"account", player_id_text(account)}, {"name", name}});
  return list;
}

RoomListing listing_from(const SqlValue& text) {
  const Json room = Json::parse(text.text());
  return {room.at("name"),    room.at("map"),    room.at("mode"), room.at("phase"),
          room.at("players"), room.at("places"), room.at("bots"), room.at("password")};
}

RoomRow room_from(const SqlRow& row) {
  RoomRow room{.key = row[0].text(),
               .name = row[1].text(),
               .settings = row[2].text(),
               .server = row[3].text(),
               .fence = row[4].number(),
               .strikes = row[5].number(),
               .is_occupied = row[6].number() > 0,
               .silent_s = row[7].real(),
               .heir = row[11].text(),
               .move_step = static_cast<MoveStep>(row[12].number()),
               .move_step_s = row[13].real(),
               .move_problem = row[14].text()};
  if (!row[15].is_null()) room.listing = listing_from(row[15]);
  const auto id_from = [](const Json& text) { return parse_player_id(text.get<std::string>()).value(); };
  for (const Json& one : Json::parse(row[16].text()))
    room.spectators.push_back({id_from(one.at("id")), id_from(one.at("account")), one.at("name")});
  if (row[8].is_null() || row[8].number() != 0) return room;
  room.holder = room.silent_s < 0 ? RoomRow::Holder::Live : RoomRow::Holder::Silent;
  room.place = place_from(row[9], row[10]);
  return room;
}

std::vector<RoomRow> select_rooms(Connection& connection, std::string_view rest, const SqlValue& parameter) {
  constexpr std::string_view select = R"(
      SELECT key, name, settings, server, fence, strikes, cardinality(seats),
        date_part('epoch', clock_timestamp() - lease_until), has_stopped, address, page_url,
        heir, move_step, date_part('epoch', clock_timestamp() - move_since), move_problem, listing, spectators
      FROM directory LEFT JOIN servers ON id = server )";
  std::vector<RoomRow> rooms;
  for (const SqlRow& row : connection.run(std::string(select).append(rest), {parameter}))
    rooms.push_back(room_from(row));
  return rooms;
}

std::optional<RoomRow> first_of(std::vector<RoomRow> rooms) {
  return rooms.empty() ? std::nullopt : std::optional(std::move(rooms.front()));
}

void revoke_fence(Connection& connection, std::int64_t fence) {
  connection.run("INSERT INTO revoked_fences VALUES ($1) ON CONFLICT DO NOTHING", {fence});
}

// Changes the row if its move is still as it was read, and returns the fencing number that it then has.
SqlValue change_move(Connection& connection, const RoomRow& room, std::string_view change,
                     const SqlValue& value, std::string_view condition = "true") {
  const std::string sql =
      "UPDATE directory SET move_since = clock_timestamp(), " + std::string(change) +
      " WHERE key = $2 AND fence = $3 AND coalesce(heir, '') = $4 AND move_step = $5 AND " +
      std::string(condition) + " RETURNING fence";
  return connection.value(sql, {value, room.key, room.fence, room.heir, static_cast<int>(room.move_step)});
}

}  // namespace

std::vector<ServerRow> read_servers(Connection& connection) {
  std::vector<ServerRow> servers;
  for (const SqlRow& row : connection.run(R"(
      SELECT id, address, page_url, lease_until > clock_timestamp(), has_stopped, admits, clients, free_connections,
        date_part('epoch', lease_until) FROM servers ORDER BY address, lease_until)")) {
    servers.push_back({row[0].text(), place_from(row[1], row[2]), row[3].number() != 0, row[4].number() != 0,
                       row[5].number() != 0, row[6].number(), row[7].number(), row[8].real()});
  }
  return servers;
}

Revisions renew_lease(Connection& connection, const ServerRow& server) {
  const SqlRows rows =
      connection.run(R"(
      INSERT INTO servers (id, address, page_url, lease_until, admits, clients, free_connections)
      VALUES ($1, $2, $3, clock_timestamp() + $4 * interval '1 s', $5 = 1, $6, $7)
      ON CONFLICT (id) DO UPDATE SET lease_until = excluded.lease_until, has_stopped = false, admits = excluded.admits,
        clients = excluded.clients, free_connections = excluded.free_connections
      RETURNING revision, (SELECT value FROM facts WHERE name = 'moderation revision'))",
                     {server.id, server.place.address.text(), server.place.page_url, lease.count(),
                      server.admits, server.clients, server.free_connections});
  return {rows.at(0)[0].number(), rows.at(0)[1].text()};
}

void mark_stopped(Connection& connection, const std::string& server) {
  connection.run(
      "UPDATE servers SET has_stopped = true, lease_until = least(lease_until, clock_timestamp()) WHERE id = "
      "$1",
      {server});
}

void alert_server(Connection& connection, const std::string& server) {
  connection.run("UPDATE servers SET revision = revision + 1 WHERE id = $1", {server});
}

std::optional<RoomRow> find_room(Connection& connection, const std::string& key) {
  return first_of(select_rooms(connection, "WHERE key = $1", key));
}

std::optional<RoomRow> find_seat(Connection& connection, PlayerId id) {
  return first_of(select_rooms(connection, "WHERE seats @> ARRAY[$1] ORDER BY lease_until DESC NULLS LAST",
                               player_id_text(id)));
}

bool has_seat(Connection& connection, const std::string& key, PlayerId id) {
  return connection.value("SELECT $2 = ANY (seats) FROM directory WHERE key = $1", {key, player_id_text(id)})
             .number() != 0;
}

std::vector<RoomRow> rooms_of(Connection& connection, const std::string& server) {
  return select_rooms(connection, "WHERE server = $1 OR ($1 = '' AND server IS NULL) ORDER BY key", server);
}

std::vector<RoomRow> all_rooms(Connection& connection, std::size_t most) {
  return select_rooms(connection, "ORDER BY key LIMIT $1", most);
}

std::vector<RoomRow> moving_rooms(Connection& connection, const std::string& server) {
  return select_rooms(connection,
                      "WHERE heir IS NOT NULL AND $1 IN (server, heir) ORDER BY move_step DESC, key", server);
}

// The fullest room comes first, so that players meet.
std::optional<ServerPlace> find_free_place(Connection& connection, const std::string& server) {
  const std::optional<RoomRow> room = first_of(select_rooms(connection, R"(
      WHERE server <> $1 AND lease_until > clock_timestamp() AND admits AND free_connections > 0 AND is_listed AND free_places > 0
      ORDER BY asks_password, cardinality(seats) DESC, key LIMIT 1)",
                                                            server));
  return room ? room->place : std::nullopt;
}

FleetView read_view(Connection& connection, const std::string& server) {
  FleetView view;
  // Each server names other ones, and keeps to them.
  for (const SqlRow& row : connection.run(R"(
      SELECT address, page_url FROM servers WHERE id <> $1 AND NOT has_stopped AND lease_until > clock_timestamp() - interval '1 min'
      ORDER BY lease_until > clock_timestamp() AND admits DESC, md5(id || $1) LIMIT $2)",
                                          {server, ServerPlace::max_told_to_client}))
    view.others.push_back(place_from(row[0], row[1]));
  for (const SqlRow& row : connection.run(R"(
      SELECT listing FROM directory LEFT JOIN servers ON id = server
      WHERE is_listed AND server IS DISTINCT FROM $1 AND (is_lasting OR lease_until > clock_timestamp()) ORDER BY key LIMIT $2)",
                                          {server, max_listed_rooms}))
    view.rooms.push_back(listing_from(row[0]));
  return view;
}

// The row may be there already, from a try whose answer was lost.
std::optional<std::int64_t> add_room(Connection& connection, const StoredRoom& room,
                                     const std::optional<std::string>& server) {
  const bool is_lasting = room.origin != StoredRoom::Origin::Player && room.copy_of.empty();
  const SqlValue fence =
      connection.value(R"(
      INSERT INTO directory (key, name, settings, is_lasting, server) VALUES ($1, $2, $3, $4 = 1, $5)
      ON CONFLICT (key) DO UPDATE SET settings = excluded.settings WHERE directory.server = excluded.server RETURNING fence)",
                       {name_key(room.name), room.name, stored_room_text(room), is_lasting, server});
  return fence.is_null() ? std::nullopt : std::optional(fence.number());
}

void remove_room(Connection& connection, const std::string& key, std::int64_t fence) {
  connection.run(R"(
      WITH removed AS (DELETE FROM directory WHERE key = $1 AND fence = $2 RETURNING key)
      DELETE FROM journal WHERE room IN (SELECT key FROM removed))",
                 {key, fence});
}

bool take_over(Connection& connection, const RoomRow& room, const std::string& server) {
  // This locks the holder's row, so its lease cannot be renewed between the look and the change.
  const SqlValue is_live = connection.value(
      "UPDATE servers SET revision = revision + 1 WHERE id = $1 RETURNING lease_until > clock_timestamp()",
      {room.server});
  if (is_live.number() != 0) return false;
  const SqlRows taken = connection.run(R"(
      UPDATE directory SET server = $1, fence = nextval('fences'), strikes = strikes + 1, heir = NULL, move_problem = NULL
      WHERE key = $2 AND fence = $3 RETURNING fence)",
                                       {server, room.key, room.fence});
  if (taken.empty()) return false;
  revoke_fence(connection, room.fence);
  return true;
}

void remove_leftovers(Connection& connection) {
  connection.run(R"(
      WITH removed AS (
        DELETE FROM directory USING servers
        WHERE id = server AND NOT is_lasting AND lease_until < clock_timestamp() - interval '10 min' RETURNING key)
      DELETE FROM journal WHERE room IN (SELECT key FROM removed))");
  connection.run(R"(
      DELETE FROM servers WHERE (has_stopped OR lease_until < clock_timestamp() - interval '10 min')
        AND NOT EXISTS (SELECT 1 FROM directory WHERE server = id))");
}

void update_rooms(Connection& connection, std::span<const RoomUpdate> updates) {
  if (updates.empty()) return;
  Json rows = Json::array();
  for (const auto& [key, fence, settings, state, clears_strikes] : updates) {
    rows.push_back({{"key", key},
                    {"fence", fence},
                    {"settings", settings},
                    {"listing", json_text(listing_json(state.listing))},
                    {"is_listed", state.is_listed},
                    {"free_places", state.free_places},
                    {"asks_password", state.listing.asks_password},
                    {"seats", ids_json(state.seats)},
                    {"spectators", json_text(spectators_json(state.spectators))},
                    {"keeps_match", state.keeps_match},
                    {"clears_strikes", clears_strikes}});
  }
  connection.run(R"(
      UPDATE directory d SET settings = r.settings, listing = r.listing, is_listed = r.is_listed, free_places = r.free_places,
        asks_password = r.asks_password, seats = r.seats, spectators = r.spectators,
        strikes = CASE WHEN r.clears_strikes THEN 0 ELSE d.strikes END,
        is_lasting = d.is_lasting OR (r.settings::jsonb ? 'copy_of' AND (r.keeps_match OR r.settings::jsonb -> 'overrides' <> '{}'))
      FROM json_to_recordset($1::json) AS r (key TEXT, fence BIGINT, settings TEXT, listing TEXT, is_listed BOOLEAN,
        free_places BIGINT, asks_password BOOLEAN, seats TEXT[], spectators TEXT, keeps_match BOOLEAN, clears_strikes BOOLEAN)
      WHERE d.key = r.key AND d.fence = r.fence)",
                 {json_text(rows)});
}

bool ask_to_move(Connection& connection, const RoomRow& room, const std::string& heir) {
  if (!room.heir.empty()) return false;
  const SqlValue fence = change_move(connection, room, "heir = $1, move_step = 0, move_problem = NULL", heir);
  alert_server(connection, room.server);
  alert_server(connection, heir);
  return !fence.is_null();
}

bool advance_move(Connection& connection, const RoomRow& room, MoveStep step) {
  return !change_move(connection, room, "move_step = $1", static_cast<int>(step)).is_null();
}

bool cancel_move(Connection& connection, const RoomRow& room, std::string_view problem) {
  return !change_move(connection, room, "heir = NULL, move_problem = $1", problem).is_null();
}

std::optional<std::int64_t> complete_move(Connection& connection, const RoomRow& room,
                                          std::chrono::seconds offer_lasts) {
  const SqlValue fence =
      change_move(connection, room, "server = heir, heir = NULL, fence = nextval('fences')",
                  offer_lasts.count(), "move_since > clock_timestamp() - $1 * interval '1 s'");
  if (fence.is_null()) return std::nullopt;
  revoke_fence(connection, room.fence);
  alert_server(connection, room.server);
  return fence.number();
}

}  // namespace mastaba::directory
