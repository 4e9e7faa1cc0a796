#include "server/admin/sanction_list.hpp"

#include <fmt/core.h>

#include "net/secure/keys.hpp"
#include "platform/clock.hpp"
#include "server/database/file_import.hpp"
#include "server/settings/json_input.hpp"

namespace mastaba {
namespace {

bool has_same_target(const Sanction& a, const Sanction& b) {
  const bool same_person = a.player == b.player || (a.account && a.account == b.account);
  return a.kind == b.kind && same_person && a.addresses == b.addresses;
}

// Only a sanction's account and its addresses change once it is made.
Database::Job job_for_changes(const std::vector<Sanction>& before, const std::vector<Sanction>& after) {
  std::map<std::int64_t, const Sanction*> gone;
  for (const Sanction& sanction : before) gone.emplace(sanction.id, &sanction);
  std::vector<Sanction> changed;
  for (const Sanction& sanction : after) {
    const auto old = gone.extract(sanction.id);
    if (!old || old.mapped()->account != sanction.account || old.mapped()->addresses != sanction.addresses)
      changed.push_back(sanction);
  }
  std::vector<std::int64_t> ended;
  for (const auto& [id, sanction] : gone) ended.push_back(id);
  return [changed, ended, now_unix_s = unix_time_s()](Connection& connection) {
    for (const Sanction& sanction : changed) store_sanction(connection, sanction, now_unix_s);
    for (const std::int64_t id : ended) end_sanction(connection, id, now_unix_s);
  };
}

}  // namespace

SanctionList::SanctionList(Database& database, const std::filesystem::path& former_file, const Log& log,
                           std::function<void(Sanctions)> enforce)
    : database_(database), enforce_(std::move(enforce)) {
  import_file_once(database, former_file, log, import_sanctions_file);
  StoredSanctions stored = database.call(read_sanctions);
  all_ = std::move(stored.standing);
  last_id_ = stored.last_id;
}

std::vector<Sanction> SanctionList::all() const {
  const std::scoped_lock lock(mutex_);
  return all_;
}

void SanctionList::commit(const std::function<void(std::vector<Sanction>&)>& edit) {
  const std::scoped_lock lock(mutex_);
  std::vector<Sanction> all = all_;
  edit(all);
  enforce_(Sanctions(all));
  database_.write(Database::Lane::Sanctions, job_for_changes(all_, all));
  all_ = std::move(all);
  ++changes_;
}

bool SanctionList::read_again() {
  const std::uint64_t changes_before = changes_;
  StoredSanctions stored = database_.call(read_sanctions);
  const std::scoped_lock lock(mutex_);
  // What was read lacks a change of this server's own.
  if (changes_ != changes_before || database_.is_behind(Database::Lane::Sanctions)) return false;
  enforce_(Sanctions(stored.standing));
  all_ = std::move(stored.standing);
  return true;
}

// A ban must hold at once also while the database is down. It then gets a random id, far above the others.
std::optional<std::int64_t> SanctionList::id_from_fleet() try {
  if (!database_.is_shared()) return std::nullopt;
  return database_.call(take_sanction_id);
} catch (const DatabaseError&) {
  return least_random_sanction_id +
         static_cast<std::int64_t>(player_id_of(random_key()).low % least_random_sanction_id);
}

Sanction SanctionList::add(Sanction sanction, std::int64_t now_unix_s) {
  const std::optional<std::int64_t> shared_id = id_from_fleet();
  commit([&](std::vector<Sanction>& all) {
    std::erase_if(all, [&](const Sanction& old) {
      return old.has_expired(now_unix_s) || has_same_target(old, sanction);
    });
    if (all.size() >= max_sanctions)
      throw Conflict(fmt::format("there are {} bans and mutes already", max_sanctions));
    ++last_id_;
    sanction.id = shared_id.value_or(last_id_);
    all.push_back(sanction);
  });
  database_.await_try();
  return sanction;
}

void SanctionList::remove(const std::vector<std::int64_t>& ids) {
  commit([&](std::vector<Sanction>& all) {
    std::erase_if(all, [&](const Sanction& one) { return std::ranges::count(ids, one.id) > 0; });
  });
  database_.await_try();
}

void SanctionList::remove_addresses(const std::vector<std::int64_t>& ids) {
  commit([&](std::vector<Sanction>& all) {
    for (Sanction& one : all) {
      if (std::ranges::count(ids, one.id) > 0) one.addresses.reset();
    }
    std::erase_if(all, [](const Sanction& one) { return !one.player && !one.account && !one.addresses; });
  });
  database_.await_try();
}

void SanctionList::learn_account(const Person& person) {
  const auto lacks_it = [&](const Sanction& one) { return one.player == person.id && !one.account; };
  std::unique_lock lock(mutex_);
  if (std::ranges::none_of(all_, lacks_it)) return;
  lock.unlock();
  commit([&](std::vector<Sanction>& all) {
    for (Sanction& sanction : all) {
      if (lacks_it(sanction)) sanction.account = person.account;
    }
  });
}

}  // namespace mastaba
