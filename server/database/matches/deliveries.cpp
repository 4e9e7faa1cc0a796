#include "server/database/matches/deliveries.hpp"

namespace mastaba {

std::size_t DeliveryQueue::add(Connection& connection, std::int64_t result) {
  connection.run("INSERT INTO deliveries (receiver, result, attempts, due_unix_s) VALUES ($1, $2, 0, 0)",
                 {receiver_, result});
  const SqlRows dropped =
      connection.run("DELETE FROM deliveries WHERE receiver = $1 AND result <= $2 RETURNING result",
                     {receiver_, result - max_backlog_});
  count_backlog(connection);
  return dropped.size();
}

std::optional<DeliveryQueue::Delivery> DeliveryQueue::next(Connection& connection, std::int64_t now_unix_s,
                                                           std::int64_t max_delay_s) {
  count_backlog(connection);
  const SqlRows rows = connection.run(
      "SELECT result, attempts FROM deliveries WHERE receiver = $1 AND (due_unix_s <= $2 OR due_unix_s > $3) "
      "ORDER BY attempts, result LIMIT 1",
      {receiver_, now_unix_s, now_unix_s + max_delay_s});
  if (rows.empty()) return std::nullopt;
  // The other servers of a fleet leave it alone meanwhile.
  if (connection.dialect().is_shared) {
    connection.run("UPDATE deliveries SET due_unix_s = $1 WHERE receiver = $2 AND result = $3",
                   {now_unix_s + max_delay_s / 2, receiver_, rows[0][0]});
  }
  return Delivery{rows[0][0].number(), rows[0][1].number()};
}

void DeliveryQueue::remove(Connection& connection, const Delivery& delivered) {
  connection.run("DELETE FROM deliveries WHERE receiver = $1 AND result = $2", {receiver_, delivered.result});
  count_backlog(connection);
}

void DeliveryQueue::put_off(Connection& connection, const Delivery& failed, std::int64_t due_unix_s) {
  connection.run("UPDATE deliveries SET attempts = $1, due_unix_s = $2 WHERE receiver = $3 AND result = $4",
                 {failed.attempts + 1, due_unix_s, receiver_, failed.result});
}

void DeliveryQueue::count_backlog(Connection& connection) {
  backlog = connection.value("SELECT count(*) FROM deliveries WHERE receiver = $1", {receiver_}).number();
}

}  // namespace mastaba
