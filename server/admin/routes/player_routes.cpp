#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <set>

#include "net/transport/enet/resolver.hpp"
#include "server/admin/routes/player_finding.hpp"
#include "text/unicode/user_text.hpp"

namespace mastaba {
namespace {

constexpr std::size_t max_reason_bytes = 200;
constexpr std::int64_t max_sanction_s = std::int64_t{100} * 365 * 24 * 3600;
constexpr std::size_t max_listed_players = 1000;

std::string typed_player(const Call& call) { return text_in(call.body, "player"); }

std::string reason_in(const Call& call) {
  return clean_text(text_in(call.body, "reason", ""), max_reason_bytes);
}

HttpResponse list_players(const Call& call) {
  const Sanctions sanctions(call.sanctions.all());
  const std::int64_t now_unix_s = unix_time_s();
  const std::string search = folded_text(text_in(call.body, "search", ""));
  const std::vector<RoomReport> rooms = call.mailbox.call([](Server& server) { return server.reports(); });
  const std::vector<PastVisitor> visitors = call.database().call(
      [&](Connection& connection) { return latest_visitors(connection, search, max_listed_players); });
  Json players = Json::array();
  for (const KnownPlayer& one : known_players(rooms, visitors, now_unix_s)) {
    if (one.is_server_bot || players.size() == max_listed_players) continue;
    if (!search.empty() && folded_text(one.name).find(search) == std::string::npos) continue;
    players.push_back({{"name", one.name},
                       {"id", player_id_text(one.person.id)},
                       {"account", account_json(one.person)},
                       {"address", one.person.address ? Json(one.person.address->ip_text()) : Json()},
                       {"room", one.room},
                       {"last_seen_unix_s", one.last_seen_unix_s},
                       {"present", one.is_present},
                       {"muted", sanctions.find(Sanction::Kind::Mute, one.person, now_unix_s) != nullptr}});
  }
  return json_response({{"players", std::move(players)}});
}

HttpResponse kick(const Call& call) {
  const std::string reason = reason_in(call);
  const std::vector<KnownPlayer> found = find_present_players(call, typed_player(call), call.room_in_body());
  refuse_server_bot(found[0]);
  call.mailbox.call([&](Server& server) {
    for (const KnownPlayer& one : found) require_unfrozen(server, one.room);
    for (const KnownPlayer& one : found) server.kick(room_named(server, one.room), one.person.id, reason);
  });
  return done_response();
}

HttpResponse grant_god(const Call& call) {
  const bool granted = switch_in(call.body, "granted", true);
  const KnownPlayer found = find_player_in_match(call, typed_player(call), call.room_in_body());
  call.mailbox.call([&](Server& server) {
    Room& room = room_named(server, found.room);
    const Game& game = room.world().game();
    if (!game.commands().find(description_of<SetGod>().name)) throw NotFound("this game has no god mode");
    room.submit(game.command(SetGod{granted}, found.entity));
  });
  return done_response();
}

std::vector<Sanction> in_force(const Call& call, Sanction::Kind kind) {
  std::vector<Sanction> sanctions = call.sanctions.all();
  const std::int64_t now_unix_s = unix_time_s();
  std::erase_if(sanctions,
                [&](const Sanction& one) { return one.kind != kind || one.has_expired(now_unix_s); });
  return sanctions;
}

template <Sanction::Kind Kind>
HttpResponse list_sanctions(const Call& call) {
  Json list = Json::array();
  for (const Sanction& sanction : in_force(call, Kind)) list.push_back(sanction_json(sanction));
  return json_response({{list_name(Kind), std::move(list)}});
}

void set_target_player(const Call& call, Sanction& sanction) {
  const std::vector<KnownPlayer> found = find_named_players(call, typed_player(call), call.room_in_body());
  const KnownPlayer one = found.empty() ? KnownPlayer() : found[0];
  refuse_server_bot(one);
  sanction.player = found.empty() ? parse_player_id(typed_player(call)) : one.person.id;
  if (sanction.player->high == 0) throw InputError("no player can have that id");
  if (one.person.account != PlayerId{}) sanction.account = one.person.account;
  sanction.name = one.name;
  if (!switch_in(call.body, "with_address", false)) return;
  if (!one.person.address) throw Conflict("that player's address is not known");
  sanction.addresses = AddressRange::parse(one.person.address->ip_text());
}

template <Sanction::Kind Kind>
HttpResponse add_sanction(const Call& call) {
  Sanction sanction{.kind = Kind, .reason = reason_in(call)};
  if (call.body.contains("player") == call.body.contains("address"))
    throw InputError("give either player or address");
  if (call.body.contains("player")) {
    set_target_player(call, sanction);
  } else if (!call.room_in_body().empty()) {
    throw InputError(
        fmt::format("{} hold in all rooms; room only says where to look for a player", list_name(Kind)));
  } else {
    sanction.addresses = AddressRange::parse(text_in(call.body, "address"));
  }
  if (call.gateway && sanction.addresses && sanction.addresses->contains(*call.gateway)) {
    throw Conflict(fmt::format(
        "{} is this host's gateway, behind which a proxy may hide every player: name the player alone",
        call.gateway->ip_text()));
  }
  if (call.body.contains("seconds"))
    sanction.expires_unix_s = unix_time_s() + number_in(call.body, "seconds", 1, max_sanction_s);
  return json_response(sanction_json(call.sanctions.add(std::move(sanction), unix_time_s())), 201);
}

template <class Test>
std::vector<std::int64_t> ids_of(const std::vector<Sanction>& sanctions, Test test) {
  std::vector<std::int64_t> ids;
  for (const Sanction& sanction : sanctions) {
    if (test(sanction)) ids.push_back(sanction.id);
  }
  return ids;
}

// The sanctions that were made under that name. Throws Conflict unless they are all on one person.
std::vector<std::int64_t> ids_under_name(const std::vector<Sanction>& sanctions, const std::string& typed) {
  const std::string name = clean_text(typed, sizeof(PlayerName));
  const bool has_exact = std::ranges::count(sanctions, name, &Sanction::name) > 0;
  std::set<std::optional<PlayerId>> people;
  std::vector<std::int64_t> ids;
  for (const Sanction& one : sanctions) {
    const bool has_the_name = has_exact ? one.name == name : same_player_name(one.name, name);
    if (name.empty() || !has_the_name) continue;
    people.insert(one.account ? one.account : one.player);
    ids.push_back(one.id);
  }
  if (people.size() > 1)
    throw Conflict(fmt::format("several people have the name {}: give an id", quoted_text(typed)));
  return ids;
}

// The person may go by another name or seat than the one that was sanctioned.
std::vector<std::int64_t> ids_on_person(const Call& call, const std::vector<Sanction>& sanctions) {
  const std::vector<KnownPlayer> found = find_known_players(call, call.name);
  if (found.empty()) return {};
  const Person& person = found[0].person;
  std::vector<std::int64_t> ids = ids_of(sanctions, [&](const Sanction& one) { return one.names(person); });
  if (!ids.empty() || !person.address) return ids;
  for (const Sanction& one : sanctions) {
    if (!one.addresses || !one.addresses->contains(*person.address)) continue;
    throw Conflict(fmt::format("{} is only covered by number {}, on the addresses {}: lift that one",
                               quoted_text(found[0].name), one.id, one.addresses->text()));
  }
  return ids;
}

template <Sanction::Kind Kind>
HttpResponse lift_sanction(const Call& call) {
  const std::string& target = call.name;
  const std::vector<Sanction> sanctions = in_force(call, Kind);
  const std::optional<PlayerId> id = parse_player_id(target);
  std::optional<AddressRange> range;
  if (parse_ip(target.substr(0, target.find('/')))) range = AddressRange::parse(target);
  // A number is never taken for a name. Otherwise lifting number 2 twice would free a player named 2.
  const bool is_number = !id && target.find_first_not_of("0123456789") == std::string::npos;

  std::vector<std::int64_t> ids = ids_of(sanctions, [&](const Sanction& one) {
    return std::to_string(one.id) == target || (range && one.addresses == range);
  });
  if (!is_number && !range) {
    if (!id) ids = ids_under_name(sanctions, target);
    if (ids.empty()) ids = ids_on_person(call, sanctions);
    if (ids.empty() && id)
      ids = ids_of(sanctions, [&](const Sanction& one) { return one.names({*id, *id}); });
  }
  if (ids.empty())
    throw NotFound(fmt::format("{} is not among the {}", quoted_text(target), list_name(Kind)));
  call.logged.account = std::ranges::find(sanctions, ids[0], &Sanction::id)->account;
  if (range) {
    call.sanctions.remove_addresses(ids);
  } else {
    call.sanctions.remove(ids);
  }
  return done_response();
}

}  // namespace

Json account_json(const Person& person) {
  return person.account == PlayerId{} ? Json() : Json(player_id_text(person.account));
}

// routes.hpp says how to add a route.
std::vector<Route> player_routes() {
  using enum Sanction::Kind;
  const std::vector<std::string_view> sanction_keys{"player",  "room",    "with_address",
                                                    "address", "seconds", "reason"};
  return {{"GET", "/api/players", {"search"}, list_players},
          {"POST", "/api/kick", {"player", "room", "reason"}, kick},
          {"POST", "/api/god", {"player", "room", "granted"}, grant_god},
          {"GET", "/api/bans", {}, list_sanctions<Ban>},
          {"POST", "/api/bans", sanction_keys, add_sanction<Ban>},
          {"DELETE", "/api/bans/{target}", {}, lift_sanction<Ban>},
          {"GET", "/api/mutes", {}, list_sanctions<Mute>},
          {"POST", "/api/mutes", sanction_keys, add_sanction<Mute>},
          {"DELETE", "/api/mutes/{target}", {}, lift_sanction<Mute>}};
}

}  // namespace mastaba
