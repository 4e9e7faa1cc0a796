#pragma once

#include <filesystem>
#include <mutex>
#include <vector>

#include "server/admin/moderation/stored_sanctions.hpp"
#include "server/database/database.hpp"

namespace mastaba {

// Bans and mutes, kept in the database. Any thread may use it. A change holds at once, and is stored when it
// can be. Everything throws InputError, and then changes nothing.
class SanctionList {
 public:
  static constexpr std::size_t max_sanctions = 10'000;

  // `enforce` is handed all of them after each change, in the order of the changes. It takes over
  // `former_file`, in which data folder 1 kept them.
  SanctionList(Database& database, const std::filesystem::path& former_file, const Log& log,
               std::function<void(Sanctions)> enforce);

  std::vector<Sanction> all() const;
  // Returns it with its id. It replaces one of its kind on the same target. Expired ones are dropped.
  Sanction add(Sanction sanction, std::int64_t now_unix_s);
  void remove(const std::vector<std::int64_t>& ids);
  // A sanction that also names a person goes on holding for the person.
  void remove_addresses(const std::vector<std::int64_t>& ids);
  // From now on, what named only that person's seat holds for their account.
  void learn_account(const Person& person);
  // Takes what the other servers of a fleet have changed. False if it must be called again.
  bool read_again();

 private:
  std::optional<std::int64_t> id_from_fleet();
  // Edits a copy, enforces it, and only then keeps it.
  void commit(const std::function<void(std::vector<Sanction>&)>& edit);

  Database& database_;
  std::function<void(Sanctions)> enforce_;
  mutable std::mutex mutex_;
  std::vector<Sanction> all_;
  std::int64_t last_id_ = 0;
  std::atomic<std::uint64_t> changes_ = 0;
};

}  // namespace mastaba
