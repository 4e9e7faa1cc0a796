#pragma once

#include <map>
#include <mutex>
#include <set>

#include "mastaba/sim/components.hpp"
#include "server/database/database.hpp"

namespace mastaba {

// The accounts that have the role of moderator, kept in the database. Any thread may use it. A change holds
// at once, and is stored when it can be.
class ModeratorList {
 public:
  static constexpr std::size_t max_moderators = 1000;

  // `enforce` is handed all of them after each change, in the order of the changes.
  ModeratorList(Database& database, std::function<void(std::set<PlayerId>)> enforce);

  // Each with the name that it had when it was given the role.
  std::map<PlayerId, std::string> all() const;
  std::set<PlayerId> accounts() const;
  // Throws InputError past the limit.
  void add(PlayerId account, const std::string& name);
  // False if it had no role.
  bool remove(PlayerId account);
  // As SanctionList::read_again.
  bool read_again();

 private:
  void commit(std::map<PlayerId, std::string> changed, Database::Job store);

  Database& database_;
  std::function<void(std::set<PlayerId>)> enforce_;
  mutable std::mutex mutex_;
  std::map<PlayerId, std::string> all_;
  std::atomic<std::uint64_t> changes_ = 0;
};

}  // namespace mastaba
