#include <nlohmann/json.hpp>

#include "server/admin/routes/player_finding.hpp"
#include "server/database/matches/profiles.hpp"

namespace mastaba {
namespace {

LogFilter log_filter_in(const Call& call) {
  LogFilter filter{.account = account_in_query(call),
                   .room = call.room_in_body(),
                   .search = text_in(call.body, "search", ""),
                   .before = call.number_in_query("before", 1, INT64_MAX, INT64_MAX)};
  filter.limit = static_cast<int>(call.number_in_query("limit", 1, max_log_lines_in_page, filter.limit));
  return filter;
}

template <Json (*Read)(Connection&, const LogFilter&)>
HttpResponse list_log(const Call& call) {
  const LogFilter filter = log_filter_in(call);
  call.wait_for_notes();
  return json_response(
      call.database().call([&](Connection& connection) { return Read(connection, filter); }));
}

// Null if the game has none, or it cannot be read.
Json stored_profile_json(Connection& connection, const Game& game, PlayerId account) {
  if (game.definition().profile == nullptr) return {};
  try {
    return record_json(game.profile(),
                       read_profile(connection, game.profile(), player_id_text(account)).data());
  } catch (const UnreadableProfile&) {
    return {};
  }
}

HttpResponse show_person(const Call& call) {
  const PlayerId account = find_account(call, call.name);
  const bool is_moderator = call.moderators.all().contains(account);
  call.wait_for_notes();
  return json_response(call.database().call([&](Connection& connection) -> Json {
    Json seats = Json::array();
    for (const PastVisitor& seat : visitors_with_id(connection, account)) {
      seats.push_back({{"name", seat.name},
                       {"id", player_id_text(seat.person.id)},
                       {"address", seat.person.address ? Json(seat.person.address->ip_text()) : Json()},
                       {"room", seat.room},
                       {"visits", seat.visits},
                       {"first_seen_unix_s", seat.first_seen_unix_s},
                       {"last_seen_unix_s", seat.last_seen_unix_s}});
    }
    return {{"account", player_id_text(account)},
            {"names", std::move(seats)},
            {"moderator", is_moderator},
            {"sanctions", sanction_history(connection, account)},
            {"profile", stored_profile_json(connection, call.game, account)}};
  }));
}

HttpResponse list_moderators(const Call& call) {
  Json list = Json::array();
  for (const auto& [account, name] : call.moderators.all())
    list.push_back({{"name", name}, {"account", player_id_text(account)}});
  return json_response({{"moderators", std::move(list)}});
}

HttpResponse add_moderator(const Call& call) {
  const PlayerId account = find_only_account(call, text_in(call.body, "player"));
  const std::vector<PastVisitor> seats =
      call.database().call([&](Connection& connection) { return visitors_with_id(connection, account); });
  const std::string name = seats.empty() ? "" : seats[0].name;
  call.moderators.add(account, name);
  return json_response({{"name", name}, {"account", player_id_text(account)}}, 201);
}

// The name under which it is listed comes first, since someone else may use that name now.
HttpResponse remove_moderator(const Call& call) {
  std::vector<PlayerId> named;
  for (const auto& [account, name] : call.moderators.all()) {
    if (name == call.name && !parse_player_id(call.name)) named.push_back(account);
  }
  const PlayerId account = named.size() == 1 ? named[0] : find_only_account(call, call.name);
  call.logged.account = account;
  if (!call.moderators.remove(account)) throw NotFound("that account is no moderator");
  return done_response();
}

void remove_from_rooms(Server& server, PlayerId account) {
  for (const RoomReport& room : server.reports()) {
    for (const std::vector<PlayerReport>* people : {&room.players, &room.spectators}) {
      for (const PlayerReport& one : *people) {
        if (one.person.account == account)
          server.kick(room_named(server, room.name), one.person.id, "your data is being erased");
      }
    }
  }
}

// Returns how many there were.
std::size_t lift_sanctions_on(const Call& call, PlayerId account) {
  const std::vector<PastVisitor> seats =
      call.database().call([&](Connection& connection) { return visitors_with_id(connection, account); });
  std::vector<std::int64_t> ids;
  for (const Sanction& sanction : call.sanctions.all()) {
    const auto is_named = [&](const PastVisitor& seat) { return sanction.names(seat.person); };
    if (sanction.names({account, account}) || std::ranges::any_of(seats, is_named))
      ids.push_back(sanction.id);
  }
  if (!ids.empty()) call.sanctions.remove(ids);
  return ids.size();
}

HttpResponse forget_person(const Call& call) {
  call.logged.body.clear();
  const bool keeps_sanctions = switch_in(call.body, "keep_sanctions", false);
  const PlayerId account = find_only_account(call, text_in(call.body, "player"));
  call.logged.account.reset();
  // Whatever is on its way to the database would bring the person back, so that goes in first.
  call.mailbox.call([&](Server& server) { remove_from_rooms(server, account); });
  call.mailbox.call([](Server& /*after_next_tick*/) {});
  call.wait_for_notes();
  call.store.matches().wait_until_queued();
  const auto require_healthy = [&](Connection& /*unused*/) {
    if (!call.database().is_healthy())
      throw DatabaseError(DatabaseError::Cause::Busy, "it has yet to take the latest changes");
  };
  call.database().call(require_healthy);
  call.moderators.remove(account);
  const std::size_t lifted = keeps_sanctions ? 0 : lift_sanctions_on(call, account);
  call.database().call([&](Connection& connection) {
    require_healthy(connection);
    erase_account(connection, account, keeps_sanctions);
  });
  call.database().purge();
  return json_response({{"forgotten", player_id_text(account)}, {"lifted_sanctions", lifted}});
}

}  // namespace

// routes.hpp says how to add a route.
std::vector<Route> moderation_routes() {
  return {{"GET", "/api/players/{player}", {}, show_person},
          {"GET", "/api/chat", {"room", "player", "search", "before", "limit"}, list_log<read_chat_log>},
          {"GET", "/api/log", {"player", "before", "limit"}, list_log<read_admin_log>},
          {"GET", "/api/moderators", {}, list_moderators},
          {"POST", "/api/moderators", {"player"}, add_moderator},
          {"DELETE", "/api/moderators/{player}", {}, remove_moderator},
          {"POST", "/api/forget", {"player", "keep_sanctions"}, forget_person}};
}

}  // namespace mastaba
