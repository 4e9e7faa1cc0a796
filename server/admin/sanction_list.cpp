#include "server/admin/sanction_list.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <set>

#include "net/secure/keys.hpp"
#include "server/settings/json_input.hpp"

namespace mastaba {
namespace {

constexpr std::size_t max_sanctions_file_bytes = std::size_t{32} << 20;

bool has_same_target(const Sanction& a, const Sanction& b) {
  const bool same_person = a.player == b.player || (a.account && a.account == b.account);
  return a.kind == b.kind && same_person && a.addresses == b.addresses;
}

Sanction stored_sanction(const Json& json, Sanction::Kind kind) {
  expect_only_keys(json, {"id", "player", "account", "address", "name", "reason", "expires_unix_s"});
  Sanction sanction{.id = number_in(json, "id", 1, INT32_MAX), .kind = kind};
  const auto given = [&](const char* key) { return json.contains(key) && !json[key].is_null(); };
  if (given("player")) sanction.player = parse_player_id(text_in(json, "player"));
  if (given("account")) sanction.account = parse_player_id(text_in(json, "account"));
  if (given("address")) sanction.addresses = AddressRange::parse(text_in(json, "address"));
  if (given("expires_unix_s")) sanction.expires_unix_s = number_in(json, "expires_unix_s", 0, INT64_MAX);
  if (given("name")) sanction.name = text_in(json, "name");
  if (given("reason")) sanction.reason = text_in(json, "reason");
  const bool has_bad_id = (given("player") && !sanction.player) || (given("account") && !sanction.account);
  if (has_bad_id || (!sanction.player && !sanction.addresses))
    throw InputError(
        fmt::format("entry {} needs a player of 32 hexadecimal digits, or an address", sanction.id));
  return sanction;
}

}  // namespace

const char* list_name(Sanction::Kind kind) { return kind == Sanction::Kind::Ban ? "bans" : "mutes"; }

Json sanction_json(const Sanction& sanction) {
  return {{"id", sanction.id},
          {"player", sanction.player ? Json(player_id_text(*sanction.player)) : Json()},
          {"account", sanction.account ? Json(player_id_text(*sanction.account)) : Json()},
          {"address", sanction.addresses ? Json(sanction.addresses->text()) : Json()},
          {"name", sanction.name},
          {"reason", sanction.reason},
          {"expires_unix_s", sanction.expires_unix_s ? Json(*sanction.expires_unix_s) : Json()}};
}

SanctionList::SanctionList(const std::filesystem::path& file, DiskReserve& reserve, const Log& log,
                           std::function<void(Sanctions)> enforce)
    : enforce_(std::move(enforce)),
      file_(
          file, reserve, [this] { return file_text(); }, log) {
  read_json_file(file, max_sanctions_file_bytes, [&](const Json& stored) {
    expect_only_keys(stored, {"last_id", "bans", "mutes"});
    if (stored.contains("last_id")) last_id_ = number_in(stored, "last_id", 0, INT32_MAX);
    for (const Sanction::Kind kind : {Sanction::Kind::Ban, Sanction::Kind::Mute}) {
      for (const Json& entry : stored.value(list_name(kind), Json::array()))
        all_.push_back(stored_sanction(entry, kind));
    }
    std::set<std::int64_t> ids;
    for (const Sanction& sanction : all_) {
      if (ids.contains(sanction.id)) throw InputError(fmt::format("two entries have the id {}", sanction.id));
      ids.insert(sanction.id);
      last_id_ = std::max(last_id_, sanction.id);
    }
  });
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
  all_ = std::move(all);
  file_.note_change();
}

Sanction SanctionList::add(Sanction sanction, std::int64_t now_unix_s) {
  commit([&](std::vector<Sanction>& all) {
    std::erase_if(all, [&](const Sanction& old) {
      return old.has_expired(now_unix_s) || has_same_target(old, sanction);
    });
    if (all.size() >= max_sanctions)
      throw Conflict(fmt::format("there are {} bans and mutes already", max_sanctions));
    ++last_id_;
    sanction.id = last_id_;
    all.push_back(sanction);
  });
  file_.await_try();
  return sanction;
}

void SanctionList::remove(const std::vector<std::int64_t>& ids) {
  commit([&](std::vector<Sanction>& all) {
    std::erase_if(all, [&](const Sanction& one) { return std::ranges::count(ids, one.id) > 0; });
  });
  file_.await_try();
}

void SanctionList::remove_addresses(const std::vector<std::int64_t>& ids) {
  commit([&](std::vector<Sanction>& all) {
    for (Sanction& one : all) {
      if (std::ranges::count(ids, one.id) > 0) one.addresses.reset();
    }
    std::erase_if(all, [](const Sanction& one) { return !one.player && !one.account && !one.addresses; });
  });
  file_.await_try();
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

std::string SanctionList::file_text() const {
  std::unique_lock lock(mutex_);
  const std::vector<Sanction> all = all_;
  Json json{{"last_id", last_id_}, {"bans", Json::array()}, {"mutes", Json::array()}};
  lock.unlock();
  for (const Sanction& sanction : all) json[list_name(sanction.kind)].push_back(sanction_json(sanction));
  return json.dump(1, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace mastaba
