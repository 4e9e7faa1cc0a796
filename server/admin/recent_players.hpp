#pragma once

#include <list>
#include <map>
#include <mutex>

#include "server/host/reports.hpp"
#include "server/storage/state_files.hpp"

namespace mastaba {

struct RecentPlayer : Visit {
  std::int64_t last_seen_unix_s = 0;
};

// The players and spectators who have been here lately, so that an admin can name one who has gone. It is
// kept in a file, and any thread may use it.
class RecentPlayers {
 public:
  static constexpr std::size_t max_players = 10'000;
  static constexpr std::int64_t kept_s = std::int64_t{7} * 24 * 3600;

  // A file that cannot be read is reported, and begun again.
  RecentPlayers(const std::filesystem::path& file, DiskReserve& reserve, const Log& log);

  void note(const Visit& visit, std::int64_t now_unix_s);
  // The latest first.
  std::vector<RecentPlayer> all() const;

 private:
  void add(RecentPlayer player);
  std::string file_text() const;

  mutable std::mutex mutex_;
  std::list<RecentPlayer> players_;
  std::map<PlayerId, std::list<RecentPlayer>::iterator> by_id_;
  StateFile file_;
};

}  // namespace mastaba
