#pragma once

#include "server/admin/moderation/erasure.hpp"
#include "server/admin/moderation/logs.hpp"
#include "server/database/database.hpp"

namespace mastaba {

// Writes visits, chat and admins' actions into the database, and has them expire. Any thread may use it, and
// none waits.
class ModerationLog {
 public:
  ModerationLog(Database& database, const Retention& retention);

  void note(Visit visit) const;
  void note(HeardChat chat) const;
  void note(AdminAction action) const;

 private:
  Database& database_;
  Retention retention_;
};

}  // namespace mastaba
