#include "server/admin/moderation/moderation_log.hpp"

#include "platform/clock.hpp"
#include "server/admin/moderation/visits.hpp"

namespace mastaba {

ModerationLog::ModerationLog(Database& database, const Retention& retention)
    : database_(database), retention_(retention) {
  database.repeat(std::chrono::minutes{1}, [retention](Connection& connection) {
    return erase_expired(connection, retention, unix_time_s());
  });
}

void ModerationLog::note(Visit visit) const {
  if (retention_.address_days == 0) visit.person.address.reset();
  database_.write(Database::Lane::Logs,
                  [noted = std::move(visit), now_unix_s = unix_time_s()](Connection& connection) {
                    store_visit(connection, noted, now_unix_s);
                  });
}

void ModerationLog::note(HeardChat chat) const {
  if (retention_.chat_days == 0) return;
  database_.write(Database::Lane::Logs,
                  [noted = std::move(chat), now_unix_s = unix_time_s()](Connection& connection) {
                    store_chat(connection, noted, now_unix_s);
                  });
}

void ModerationLog::note(AdminAction action) const {
  if (retention_.address_days == 0) {
    action.address.reset();
    if (action.names_address) {
      action.path = action.route;
      action.body.clear();
    }
  }
  database_.write(Database::Lane::Logs,
                  [noted = std::move(action), now_unix_s = unix_time_s()](Connection& connection) {
                    store_admin_action(connection, noted, now_unix_s);
                  });
}

}  // namespace mastaba
