#include "server/admin/moderation/moderator_list.hpp"

#include <fmt/core.h>

#include "net/secure/keys.hpp"
#include "sim/input_error.hpp"

namespace mastaba {
namespace {

std::set<PlayerId> accounts_of(const std::map<PlayerId, std::string>& moderators) {
  std::set<PlayerId> accounts;
  for (const auto& [account, name] : moderators) accounts.insert(account);
  return accounts;
}

std::map<PlayerId, std::string> read_moderators(Connection& connection) {
  std::map<PlayerId, std::string> all;
  for (const SqlRow& row : connection.run("SELECT account, name FROM roles WHERE role = 'moderator'")) {
    if (const std::optional<PlayerId> account = parse_player_id(row[0].text())) all[*account] = row[1].text();
  }
  return all;
}

}  // namespace

ModeratorList::ModeratorList(Database& database, std::function<void(std::set<PlayerId>)> enforce)
    : database_(database), enforce_(std::move(enforce)), all_(database.call(read_moderators)) {}

bool ModeratorList::read_again() {
  const std::uint64_t changes_before = changes_;
  std::map<PlayerId, std::string> stored = database_.call(read_moderators);
  const std::scoped_lock lock(mutex_);
  if (changes_ != changes_before || database_.is_behind(Database::Lane::Sanctions)) return false;
  if (stored != all_) enforce_(accounts_of(stored));
  all_ = std::move(stored);
  return true;
}

std::map<PlayerId, std::string> ModeratorList::all() const {
  const std::scoped_lock lock(mutex_);
  return all_;
}

std::set<PlayerId> ModeratorList::accounts() const { return accounts_of(all()); }

void ModeratorList::add(PlayerId account, const std::string& name) {
  const std::scoped_lock lock(mutex_);
  std::map<PlayerId, std::string> changed = all_;
  changed[account] = name;
  if (changed.size() > max_moderators)
    throw InputError(fmt::format("there can be at most {} moderators", max_moderators));
  commit(std::move(changed), [account, name](Connection& connection) {
    connection.run(
        "INSERT INTO roles (account, role, name) VALUES ($1, 'moderator', $2) "
        "ON CONFLICT (account) DO UPDATE SET role = excluded.role, name = excluded.name",
        {player_id_text(account), name});
  });
}

bool ModeratorList::remove(PlayerId account) {
  const std::scoped_lock lock(mutex_);
  std::map<PlayerId, std::string> changed = all_;
  if (changed.erase(account) == 0) return false;
  commit(std::move(changed), [account](Connection& connection) {
    connection.run("DELETE FROM roles WHERE account = $1", {player_id_text(account)});
  });
  return true;
}

void ModeratorList::commit(std::map<PlayerId, std::string> changed, Database::Job store) {
  enforce_(accounts_of(changed));
  all_ = std::move(changed);
  database_.write(Database::Lane::Sanctions, std::move(store));
  ++changes_;
  database_.await_try();
}

}  // namespace mastaba
