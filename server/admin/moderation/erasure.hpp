#pragma once

#include "mastaba/sim/components.hpp"
#include "server/database/connection.hpp"

// What the database forgets: with time, and on request.

namespace mastaba {

struct Retention {
  std::int64_t chat_days = 0;
  std::int64_t address_days = 0;
};

// Erases some of what is too old or past a limit. Returns whether more is due.
bool erase_expired(Connection& connection, const Retention& retention, std::int64_t now_unix_s);

// Erases the account's names, addresses, visits, chat, profile and standings. Its places in results stay,
// without name or account, and so do the admins' actions on it, without their details.
void erase_account(Connection& connection, PlayerId account, bool keeps_sanctions);

}  // namespace mastaba
