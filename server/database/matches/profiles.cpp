#include "server/database/matches/profiles.hpp"

#include <fmt/core.h>

#include <cstring>
#include <nlohmann/json.hpp>

#include "platform/clock.hpp"
#include "sim/profiles/merge.hpp"
#include "text/formats/record_input.hpp"

namespace mastaba {
namespace {

// A recovery can reopen a stint that closed just before the server died, however long the server stays down.
// So the age of a closed stint is counted up to the newest closing, and not up to the present.
constexpr std::int64_t closed_stint_kept_s = std::int64_t{30} * 24 * 3600;

const Json* stored_value_of(const Json& fields, const Field& field) {
  if (const auto found = fields.find(field.name); found != fields.end()) return &*found;
  for (const std::string& former : field.former_names) {
    if (const auto found = fields.find(former); found != fields.end()) return &*found;
  }
  return nullptr;
}

// A value of another type than its field's, or an enum's value that is gone, gives the default.
ProfileBytes profile_from_fields(const Description& type, const Json& fields) {
  ProfileBytes profile = type.defaults;
  for (const Field& field : type.fields) {
    const Json* value = stored_value_of(fields, field);
    if (value == nullptr) continue;
    if (field.kind == FieldKind::Text && value->is_string()) {
      field.write_text(profile.data(), value->get_ref<const std::string&>());
    } else if (const std::optional<std::int64_t> number = number_for_field(field, *value)) {
      field.write(profile.data(), std::clamp(*number, field.min, field.max));
    }
  }
  return profile;
}

bool field_differs(const Field& field, const ProfileBytes& a, const ProfileBytes& b) {
  return std::memcmp(&a[field.offset], &b[field.offset], field.size) != 0;
}

Json read_profile_fields(Connection& connection, const std::string& account) {
  const SqlRows rows = connection.run("SELECT fields FROM profiles WHERE account = $1", {account});
  if (rows.empty()) return Json::object();
  Json fields = Json::parse(rows[0][0].text(), nullptr, /*allow_exceptions=*/false);
  if (!fields.is_object())
    throw UnreadableProfile(
        fmt::format("the stored profile of {} is no JSON object, and is left as it is", account));
  return fields;
}

void write_profile_fields(Connection& connection, const std::string& account, const Json& fields) {
  connection.run(
      "INSERT INTO profiles (account, fields, changed_unix_s) VALUES ($1, $2, $3) ON CONFLICT (account) "
      "DO UPDATE SET fields = excluded.fields, changed_unix_s = excluded.changed_unix_s",
      {account, json_text(fields), unix_time_s()});
}

// How far the stint had been counted. A field whose base has changed with the build begins again at its base.
ProfileBytes counted_value(const Description& type, const ProfileBytes& base, const SqlRow& stint) {
  const ProfileBytes former_base = profile_from_fields(type, Json::parse(stint[1].text()));
  ProfileBytes counted = profile_from_fields(type, Json::parse(stint[2].text()));
  for (const Field& field : type.fields) {
    if (field_differs(field, base, former_base))
      std::memcpy(&counted[field.offset], &base[field.offset], field.size);
  }
  return counted;
}

void write_changed_fields(const Description& type, const ProfileBytes& before, const ProfileBytes& after,
                          Json& fields) {
  for (const Field& field : type.fields) {
    if (!field_differs(field, before, after)) continue;
    for (const std::string& former : field.former_names) fields.erase(former);
    fields[field.name] = field_json(field, after.data());
  }
}

// Two seats can spend the same coins. What a total lacks for that is owed, and later gains pay it off first.
void carry_debt(const Field& total, const ProfileChange& change, const ProfileBytes& stored,
                ProfileBytes& merged, Json& fields) {
  // No sum below can overflow with amounts of up to this.
  static constexpr std::int64_t max_amount = INT64_MAX / 8;
  const auto amount = [](std::int64_t value) { return std::clamp(value, -max_amount, max_amount); };
  const std::string key = total.name + " owed";
  const std::int64_t debt = fields.contains(key) && fields[key].is_number_integer() ? amount(fields[key]) : 0;
  const std::int64_t gain = amount(total.read(change.after)) - amount(total.read(change.before));
  const std::int64_t balance = amount(total.read(stored.data())) - debt + gain;
  if (debt == 0 && (balance >= total.min || gain >= 0)) return;
  total.write(merged.data(), std::clamp(balance, total.min, total.max));
  fields.erase(key);
  if (balance < total.min) fields[key] = amount(total.min) - balance;
}

void merge_into_stored(Connection& connection, const Description& type, const std::string& account,
                       const ProfileChange& change) {
  const Json stored_fields = read_profile_fields(connection, account);
  const ProfileBytes stored = profile_from_fields(type, stored_fields);
  ProfileBytes merged = stored;
  merge_profile(type, change, merged.data());
  Json fields = stored_fields;
  for (const Field* total : totals_of(type)) carry_debt(*total, change, stored, merged, fields);
  write_changed_fields(type, stored, merged, fields);
  if (fields != stored_fields) write_profile_fields(connection, account, fields);
}

}  // namespace

Json profile_fields_json(const Description& type, const std::byte* profile) {
  Json fields = Json::object();
  for (const Field& field : type.fields) fields[field.name] = field_json(field, profile);
  return fields;
}

ProfileBytes read_profile(Connection& connection, const Description& type, const std::string& account) {
  return profile_from_fields(type, read_profile_fields(connection, account));
}

ProfileBytes edit_profile(Connection& connection, const Description& type, const std::string& account,
                          const std::function<void(std::byte*)>& edit) {
  Json fields = read_profile_fields(connection, account);
  const ProfileBytes before = profile_from_fields(type, fields);
  ProfileBytes after = before;
  edit(after.data());
  if (type.equal(before.data(), after.data())) return after;
  write_changed_fields(type, before, after, fields);
  write_profile_fields(connection, account, fields);
  return after;
}

void replace_profile(Connection& connection, const Description& type, const std::string& account,
                     const std::byte* profile) {
  write_profile_fields(connection, account, profile_fields_json(type, profile));
}

void store_share(Connection& connection, const Description& type, const Json& share, Tick tick,
                 bool is_latest) {
  const std::string account = share.at("account");
  const std::int64_t stint_id = share.at("stint");
  const SqlRows stint = connection.run("SELECT tick, base, value FROM stints WHERE account = $1 AND id = $2",
                                       {account, stint_id});
  if (!stint.empty() && stint[0][0].number() > tick && !is_latest) return;
  const ProfileBytes base = profile_from_fields(type, share.at("base"));
  const ProfileBytes value = profile_from_fields(type, share.at("value"));
  const ProfileBytes counted = stint.empty() ? base : counted_value(type, base, stint[0]);
  const bool is_last = share.at("last");
  if (type.equal(counted.data(), value.data()) && (stint.empty() || !is_last)) return;

  const ProfileChange change{counted.data(), value.data(), !share.at("loaded").get<bool>()};
  merge_into_stored(connection, type, account, change);
  connection.run(
      "INSERT INTO stints (account, id, tick, base, value, closed_unix_s) VALUES ($1, $2, $3, $4, $5, $6) "
      "ON CONFLICT (account, id) DO UPDATE SET tick = excluded.tick, base = excluded.base, value = "
      "excluded.value, "
      "closed_unix_s = excluded.closed_unix_s",
      {account, stint_id, tick, json_text(share.at("base")), json_text(share.at("value")),
       is_last ? SqlValue(unix_time_s()) : SqlValue()});
}

bool drop_closed_stints(Connection& connection, std::int64_t now_unix_s) {
  constexpr std::size_t batch = 2000;
  const std::int64_t newest_unix_s = connection.value("SELECT max(closed_unix_s) FROM stints").number();
  const std::int64_t oldest_unix_s = std::min(newest_unix_s, now_unix_s) - closed_stint_kept_s;
  const SqlRows due = connection.run("SELECT account, id FROM stints WHERE closed_unix_s < $1 LIMIT $2",
                                     {oldest_unix_s, batch});
  for (const SqlRow& key : due) connection.run("DELETE FROM stints WHERE account = $1 AND id = $2", key);
  return due.size() == batch;
}

}  // namespace mastaba
