#include "server/admin/sanction_list.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "mastaba/sim/level.hpp"
#include "net/secure/keys.hpp"
#include "platform/files.hpp"
#include "server/access/user_text.hpp"
#include "server/admin/fields.hpp"

namespace mastaba {
namespace {

constexpr std::size_t max_sanctions_file_bytes = std::size_t{32} << 20;

const char* list_name(Sanction::Kind kind) { return kind == Sanction::Kind::Ban ? "bans" : "mutes"; }

Sanction stored_sanction(const Json& json, Sanction::Kind kind) {
  expect_only_keys(json, {"id", "player", "address", "name", "reason", "expires_unix_s"});
  Sanction sanction{.id = as_number("id", needed(json, "id"), 1, INT32_MAX), .kind = kind};
  const auto given = [&](const char* key) { return json.contains(key) && !json[key].is_null(); };
  if (given("player")) sanction.player = parse_player_id(as_text("player", json["player"]));
  if (given("address")) sanction.addresses = AddressRange::parse(as_text("address", json["address"]));
  if (given("expires_unix_s"))
    sanction.expires_unix_s = as_number("expires_unix_s", json["expires_unix_s"], 0, INT64_MAX);
  if (given("name")) sanction.name = as_text("name", json["name"]);
  if (given("reason")) sanction.reason = as_text("reason", json["reason"]);
  if (given("player") != sanction.player.has_value() || (!sanction.player && !sanction.addresses))
    throw InputError(
        fmt::format("entry {} needs a player of 32 hexadecimal digits, or an address", sanction.id));
  return sanction;
}

}  // namespace

Json sanction_json(const Sanction& sanction) {
  return {{"id", sanction.id},
          {"player", sanction.player ? Json(player_id_text(*sanction.player)) : Json()},
          {"address", sanction.addresses ? Json(sanction.addresses->text()) : Json()},
          {"name", sanction.name},
          {"reason", sanction.reason},
          {"expires_unix_s", sanction.expires_unix_s ? Json(*sanction.expires_unix_s) : Json()}};
}

SanctionList::SanctionList(std::filesystem::path file) : file_(std::move(file)) {
  if (!std::filesystem::exists(file_)) return;
  const std::string text = read_file(file_, max_sanctions_file_bytes);
  try {
    if (text.empty()) throw InputError("it is empty");
    const Json stored = parse_object(text);
    expect_only_keys(stored, {"last_id", "bans", "mutes"});
    last_id_ = as_number("last_id", stored.value("last_id", Json(0)), 0, INT32_MAX);
    for (const Sanction::Kind kind : {Sanction::Kind::Ban, Sanction::Kind::Mute}) {
      for (const Json& entry : stored.value(list_name(kind), Json::array()))
        last_id_ = std::max(last_id_, all_.emplace_back(stored_sanction(entry, kind)).id);
    }
    std::set<std::int64_t> ids;
    for (const Sanction& sanction : all_) {
      if (!ids.insert(sanction.id).second)
        throw InputError(fmt::format("two entries have the id {}", sanction.id));
    }
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}; mend it or move it away", file_.string(), error.what()));
  }
}

Sanction SanctionList::add(Sanction sanction, std::int64_t now_unix_s) {
  std::vector<Sanction> all = all_;
  std::erase_if(all, [&](const Sanction& old) {
    return old.has_expired(now_unix_s) || (old.kind == sanction.kind && old.player == sanction.player &&
                                           old.addresses == sanction.addresses);
  });
  if (all.size() >= max_sanctions)
    throw Conflict(fmt::format("there are {} bans and mutes already", max_sanctions));
  sanction.id = last_id_ + 1;
  all.push_back(sanction);
  store(std::move(all), sanction.id);
  return sanction;
}

void SanctionList::remove(Sanction::Kind kind, std::string_view target) {
  std::optional<AddressRange> range;
  if (parse_ip(target.substr(0, target.find('/')))) range = AddressRange::parse(target);
  const auto by_key = [&](const Sanction& one) {
    return one.kind == kind &&
           (std::to_string(one.id) == target || (one.player && one.player == parse_player_id(target)) ||
            (one.addresses && one.addresses == range));
  };
  const auto by_name = [&](const Sanction& one) {
    return one.kind == kind && !target.empty() && same_name(one.name, target);
  };
  std::vector<Sanction> all = all_;
  if (std::erase_if(all, by_key) == 0) {
    const std::size_t named = std::erase_if(all, by_name);
    if (named == 0)
      throw NotFound(fmt::format("{} is not among the {}", quoted_text(target), list_name(kind)));
    if (named > 1)
      throw Conflict(
          fmt::format("several {} have the name {}: give an id", list_name(kind), quoted_text(target)));
  }
  store(std::move(all), last_id_);
}

void SanctionList::store(std::vector<Sanction> all, std::int64_t last_id) {
  Json json{{"last_id", last_id}, {"bans", Json::array()}, {"mutes", Json::array()}};
  for (const Sanction& sanction : all) json[list_name(sanction.kind)].push_back(sanction_json(sanction));
  write_file_atomically(file_, json.dump(1, ' ', false, Json::error_handler_t::replace) + "\n",
                        FileAccess::OwnerOnly);
  all_ = std::move(all);
  last_id_ = last_id;
}

}  // namespace mastaba
