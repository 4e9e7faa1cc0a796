#include "server/admin/moderation/visits.hpp"

#include "net/secure/keys.hpp"
#include "net/transport/enet/resolver.hpp"
#include "server/admin/moderation/text_search.hpp"

namespace mastaba {
namespace {

constexpr std::size_t max_visitors_found = 1000;

SqlQuery select_visitors() {
  return {"SELECT id, account, address, name, room, last_seen_unix_s, first_seen_unix_s, visits FROM seats"};
}

std::vector<PastVisitor> read_visitors(Connection& connection, SqlQuery query, std::size_t most) {
  std::vector<PastVisitor> visitors;
  for (const SqlRow& row : connection.run(query.add(" ORDER BY last_seen_unix_s DESC LIMIT ?", most))) {
    const Person person{parse_player_id(row[0].text()).value_or(PlayerId{}),
                        parse_player_id(row[1].text()).value_or(PlayerId{}), parse_ip(row[2].text())};
    visitors.push_back(
        {{person, row[3].text(), row[4].text()}, row[5].number(), row[6].number(), row[7].number()});
  }
  return visitors;
}

}  // namespace

void store_visit(Connection& connection, const Visit& visit, std::int64_t now_unix_s) {
  const Person& person = visit.person;
  const std::array<std::string, 2> looks = looks_of(visit.name);
  connection.run(
      "INSERT INTO seats (id, name, account, look, folded_look, folded_name, room, address, visits, "
      "first_seen_unix_s, last_seen_unix_s) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $10) "
      "ON CONFLICT (id, name) DO UPDATE SET room = excluded.room, address = excluded.address, "
      "visits = seats.visits + excluded.visits, last_seen_unix_s = excluded.last_seen_unix_s",
      {player_id_text(person.id), visit.name, player_id_text(person.account), looks[0], looks[1],
       folded_text(visit.name), visit.room, person.address ? SqlValue(person.address->ip_text()) : SqlValue(),
       visit.arrives, now_unix_s});
}

std::vector<PastVisitor> latest_visitors(Connection& connection, std::string_view search, std::size_t most) {
  SqlQuery query = select_visitors();
  if (!search.empty()) query.add(" WHERE folded_name LIKE ? ESCAPE '!'", pattern_that_finds(search));
  return read_visitors(connection, query, most);
}

std::vector<PastVisitor> visitors_with_id(Connection& connection, PlayerId id) {
  return read_visitors(connection, select_visitors().add(" WHERE id = ? OR account = ?", player_id_text(id)),
                       max_visitors_found);
}

std::vector<PastVisitor> visitors_named(Connection& connection, std::string_view name) {
  const std::array<std::string, 2> looks = looks_of(name);
  return read_visitors(
      connection, select_visitors().add(" WHERE look = ?", looks[0]).add(" OR folded_look = ?", looks[1]),
      max_visitors_found);
}

}  // namespace mastaba
