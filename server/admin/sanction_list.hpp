#pragma once

#include <filesystem>
#include <vector>

#include "server/access/sanctions.hpp"
#include "text/json.hpp"

namespace mastaba {

// Bans and mutes, in a file. Everything throws InputError, and then changes nothing.
class SanctionList {
 public:
  static constexpr std::size_t max_sanctions = 10'000;

  explicit SanctionList(std::filesystem::path file);

  const std::vector<Sanction>& all() const { return all_; }
  // Gives it its id. It replaces one of its kind on the same target, and those that have expired are dropped.
  Sanction add(Sanction sanction, std::int64_t now_unix_s);
  // By id, player id, address range or name. Throws NotFound if that is none of this kind.
  void remove(Sanction::Kind kind, std::string_view target);

 private:
  void store(std::vector<Sanction> all, std::int64_t last_id);

  std::filesystem::path file_;
  std::vector<Sanction> all_;
  std::int64_t last_id_ = 0;
};

Json sanction_json(const Sanction& sanction);

}  // namespace mastaba
