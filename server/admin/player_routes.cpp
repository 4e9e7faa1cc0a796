#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "server/access/user_text.hpp"
#include "server/admin/api.hpp"
#include "server/admin/fields.hpp"

namespace mastaba {
namespace {

constexpr std::size_t max_reason_bytes = 200;
constexpr std::int64_t max_sanction_s = std::int64_t{100} * 365 * 24 * 3600;

struct Whereabouts {
  std::string room;
  PlayerReport player;
};

// By id or by name, in the body's room or in any.
std::vector<Whereabouts> find_players(const Call& call) {
  const std::string typed = as_text("player", needed(call.body, "player"));
  const std::string room = as_text("room", call.body.value("room", Json("")));
  const std::optional<PlayerId> id = parse_player_id(typed);
  const std::string name = clean_text(typed, sizeof(PlayerName));
  std::vector<Whereabouts> found;
  for (const RoomReport& report : call.controls.mailbox.call([&](Server& server) {
         return room.empty() ? server.reports() : std::vector{server.report(room_named(server, room))};
       })) {
    for (const PlayerReport& player : report.players) {
      // An id wins, or a player could take another's as a name.
      if (id ? player.id == *id : same_name(player.name, name)) found.push_back({report.name, player});
    }
  }
  if (found.empty() && !id) throw NotFound("there is no player named " + quoted_text(typed));
  if (found.size() > 1 && !id)
    throw Conflict(fmt::format("{} rooms have a player named {}: give the room or the id", found.size(),
                               quoted_text(typed)));
  return found;
}

std::vector<Whereabouts> present_players(const Call& call) {
  std::vector<Whereabouts> found = find_players(call);
  if (found.empty()) throw NotFound("no player with that id is in a room");
  return found;
}

void require_person(const Whereabouts& where) {
  if (where.player.server_bot)
    throw InputError("that is one of the server's bots: lower the room's bots instead");
}

std::string reason_in(const Call& call) {
  return clean_text(as_text("reason", call.body.value("reason", Json(""))), max_reason_bytes);
}

HttpResponse kick(const Call& call) {
  const std::string reason = reason_in(call);
  for (const Whereabouts& where : present_players(call)) {
    require_person(where);
    call.controls.mailbox.call(
        [&](Server& server) { server.kick(room_named(server, where.room), where.player.id, reason); });
  }
  return done_response();
}

HttpResponse grant_god(const Call& call) {
  const bool granted = as_switch("granted", call.body.value("granted", Json(true)));
  const std::vector<Whereabouts> found = present_players(call);
  if (found.size() > 1) throw Conflict("that player is in several rooms: give the room");
  call.controls.mailbox.call([&](Server& server) {
    Room& room = room_named(server, found[0].room);
    const Game& game = room.world().game();
    if (!game.commands().find(description_of<SetGod>().name)) throw NotFound("this game has no God");
    room.submit(game.command(SetGod{granted}, found[0].player.entity));
  });
  return done_response();
}

void publish_sanctions(AdminControls& controls) {
  Sanctions indexed(controls.sanctions.all());
  controls.mailbox.call([&](Server& server) { return server.set_sanctions(std::move(indexed)); });
}

template <Sanction::Kind Kind>
HttpResponse list_sanctions(const Call& call) {
  Json list = Json::array();
  for (const Sanction& sanction : call.controls.sanctions.all()) {
    if (sanction.kind == Kind && !sanction.has_expired(call.controls.unix_time_s()))
      list.push_back(sanction_json(sanction));
  }
  return json_response({{Kind == Sanction::Kind::Ban ? "bans" : "mutes", std::move(list)}});
}

template <Sanction::Kind Kind>
HttpResponse add_sanction(const Call& call) {
  AdminControls& controls = call.controls;
  Sanction sanction{.kind = Kind, .reason = reason_in(call)};
  if (call.body.contains("player") == call.body.contains("address"))
    throw InputError("give either player or address");
  if (call.body.contains("address")) {
    sanction.addresses = AddressRange::parse(as_text("address", call.body["address"]));
    if (controls.gateway && sanction.addresses->contains(*controls.gateway)) {
      throw Conflict(fmt::format(
          "{} is this host's gateway, behind which a proxy may hide every player: name the player instead",
          controls.gateway->ip_text()));
    }
  } else if (const std::vector<Whereabouts> found = find_players(call); found.empty()) {
    sanction.player = parse_player_id(as_text("player", call.body["player"]));
  } else {
    require_person(found[0]);
    sanction.player = found[0].player.id;
    sanction.name = found[0].player.name;
  }
  if (call.body.contains("seconds"))
    sanction.expires_unix_s =
        controls.unix_time_s() + as_number("seconds", call.body["seconds"], 1, max_sanction_s);
  const Sanction added = controls.sanctions.add(std::move(sanction), controls.unix_time_s());
  publish_sanctions(controls);
  return json_response(sanction_json(added), 201);
}

template <Sanction::Kind Kind>
HttpResponse lift_sanction(const Call& call) {
  call.controls.sanctions.remove(Kind, call.name);
  publish_sanctions(call.controls);
  return done_response();
}

}  // namespace

std::vector<Route> player_routes() {
  using enum Sanction::Kind;
  const std::vector<std::string_view> sanction_keys{"player", "room", "address", "seconds", "reason"};
  return {{"POST", "/api/kick", {"player", "room", "reason"}, kick},
          {"POST", "/api/god", {"player", "room", "granted"}, grant_god},
          {"GET", "/api/bans", {}, list_sanctions<Ban>},
          {"POST", "/api/bans", sanction_keys, add_sanction<Ban>},
          {"DELETE", "/api/bans/{target}", {}, lift_sanction<Ban>},
          {"GET", "/api/mutes", {}, list_sanctions<Mute>},
          {"POST", "/api/mutes", sanction_keys, add_sanction<Mute>},
          {"DELETE", "/api/mutes/{target}", {}, lift_sanction<Mute>}};
}

}  // namespace mastaba
