#include "server/admin/routes/player_finding.hpp"

#include <nlohmann/json.hpp>

#include "text/unicode/user_text.hpp"

namespace mastaba {
namespace {

std::vector<PastVisitor> visitors_known_as(const Call& call, const std::string& typed) {
  const std::optional<PlayerId> id = parse_player_id(typed);
  call.wait_for_notes();
  return call.database().call([&](Connection& connection) {
    return id ? visitors_with_id(connection, *id)
              : visitors_named(connection, clean_text(typed, sizeof(PlayerName)));
  });
}

// Whether the database could add nothing, so that a ban need not wait for it.
bool is_settled_by(const std::vector<KnownPlayer>& present, const std::string& typed) {
  const auto is_sure = [&](const KnownPlayer& one) {
    return (one.is_server_bot || one.person.address) && (parse_player_id(typed) || one.name == typed);
  };
  return !present.empty() && std::ranges::all_of(present, is_sure);
}

}  // namespace

void refuse_server_bot(const KnownPlayer& one) {
  if (one.is_server_bot) throw InputError("that is one of the server's bots: lower the room's bots instead");
}

std::vector<KnownPlayer> find_known_players(const Call& call, const std::string& typed,
                                            const std::string& room) {
  const std::vector<RoomReport> rooms = call.mailbox.call([&](Server& server) {
    return room.empty() ? server.reports() : std::vector{server.report(room_named(server, room))};
  });
  const auto look_up_among = [&](const std::vector<PastVisitor>& visitors) {
    std::vector<KnownPlayer> players = known_players(rooms, visitors, unix_time_s());
    if (!room.empty()) std::erase_if(players, [&](const KnownPlayer& one) { return one.room != room; });
    return look_up_player(players, typed);
  };
  std::vector<KnownPlayer> found = look_up_among({});
  if (!is_settled_by(found, typed)) found = look_up_among(visitors_known_as(call, typed));
  if (!found.empty() && found[0].person.account != PlayerId{}) call.logged.account = found[0].person.account;
  return found;
}

std::vector<KnownPlayer> find_named_players(const Call& call, const std::string& typed,
                                            const std::string& room) {
  std::vector<KnownPlayer> found = find_known_players(call, typed, room);
  if (found.empty() && !parse_player_id(typed))
    throw NotFound("there is no player named " + quoted_text(typed));
  if (found.empty()) call.logged.account = parse_player_id(typed);
  return found;
}

std::vector<KnownPlayer> find_present_players(const Call& call, const std::string& typed,
                                              const std::string& room) {
  std::vector<KnownPlayer> found = find_named_players(call, typed, room);
  std::erase_if(found, [](const KnownPlayer& one) { return !one.is_present; });
  if (found.empty()) throw NotFound(quoted_text(typed) + " is not in a room now");
  return found;
}

KnownPlayer find_player_in_match(const Call& call, const std::string& typed, const std::string& room) {
  std::vector<KnownPlayer> found = find_present_players(call, typed, room);
  std::erase_if(found, [](const KnownPlayer& one) { return !one.entity; });
  if (found.empty()) throw Conflict("that is a spectator, or a player who is not in the match yet");
  if (found.size() > 1)
    throw Conflict("that player is in several rooms or seats: give the room and the seat's id");
  return found[0];
}

// A backend gives ids, and often, so they are looked up without asking the tick for all its players.
PlayerId find_account(const Call& call, const std::string& typed) {
  PlayerId account;
  if (const std::optional<PlayerId> id = parse_player_id(typed)) {
    const std::vector<PastVisitor> seats = visitors_known_as(call, typed);
    account = seats.empty() ? *id : seats[0].person.account;
  } else {
    const KnownPlayer one = find_named_players(call, typed).at(0);
    if (one.is_server_bot) throw InputError("that is one of the server's bots, which have no account");
    account = one.person.account;
  }
  if (account.high == 0) throw NotFound("no account is known for " + quoted_text(typed));
  call.logged.account = account;
  return account;
}

PlayerId find_only_account(const Call& call, const std::string& typed) {
  // Among past visitors alone, being present gives nobody the advantage.
  look_up_player(known_players({}, visitors_known_as(call, typed), unix_time_s()), typed);
  return find_account(call, typed);
}

std::string account_in_query(const Call& call) {
  const std::string typed = text_in(call.body, "player", "");
  return typed.empty() ? "" : player_id_text(find_account(call, typed));
}

}  // namespace mastaba
