#pragma once

#include "server/database/connection.hpp"
#include "server/host/reports.hpp"
#include "text/formats/json.hpp"

// The log of chat, and the log of what admins have done.

namespace mastaba {

// Past this many lines in either, its oldest go.
constexpr std::int64_t max_log_lines = 1'000'000;
constexpr int max_log_lines_in_page = 1000;

// Each filter that is empty lets everything through.
struct LogFilter {
  std::string account;
  std::string room;                 // of chat
  std::string search;               // in chat, whatever its letter case and accents
  std::int64_t before = INT64_MAX;  // the `next` of the page before
  int limit = 100;
};

struct AdminAction {
  std::optional<std::string> address;  // of the admin
  std::string method;
  std::string route;  // the path with its placeholder, which stands in for a path that has been erased
  std::string path;
  std::string body;
  int status = 0;
  std::optional<PlayerId> account;    // whom it was about
  std::optional<PlayerId> moderator;  // who asked for it from the game, in place of an admin
  bool may_name_player = false;
  bool names_address = false;  // in its path or its body
};

void store_chat(Connection& connection, const HeardChat& chat, std::int64_t now_unix_s);
void store_admin_action(Connection& connection, const AdminAction& action, std::int64_t now_unix_s);

// {"chat": [...], "next": N} and {"actions": [...], "next": N}, newest first. On the last page, `next` is
// null.
Json read_chat_log(Connection& connection, const LogFilter& filter);
Json read_admin_log(Connection& connection, const LogFilter& filter);

}  // namespace mastaba
