#include "server/admin/recent_players.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "net/secure/keys.hpp"
#include "net/transport/enet/resolver.hpp"
#include "platform/files.hpp"
#include "server/settings/json_input.hpp"

namespace mastaba {
namespace {

constexpr std::size_t max_players_file_bytes = std::size_t{16} << 20;
// Every visit changes the file, and a crash that loses the last few costs little.
constexpr std::chrono::seconds players_file_pause{10};

RecentPlayer stored_player(const Json& json) {
  const std::optional<PlayerId> id = parse_player_id(text_in(json, "id"));
  const std::optional<PlayerId> account = parse_player_id(text_in(json, "account"));
  if (!id || !account) throw InputError("an id needs 32 hexadecimal digits");
  return {{{*id, *account, parse_ip(text_in(json, "address"))}, text_in(json, "name"), text_in(json, "room")},
          number_in(json, "last_seen_unix_s", 0, INT64_MAX)};
}

}  // namespace

RecentPlayers::RecentPlayers(const std::filesystem::path& file, DiskReserve& reserve, const Log& log)
    : file_(
          file, reserve, [this] { return file_text(); }, log, players_file_pause) {
  if (!std::filesystem::exists(file)) return;
  try {
    const Json stored = parse_object(read_file(file, max_players_file_bytes));
    for (const Json& player : value_in(stored, "players")) add(stored_player(player));
  } catch (const InputError& error) {
    log(LogLevel::Warning, fmt::format("{:?} is begun again: {}", file.string(), error.what()));
  }
}

void RecentPlayers::add(RecentPlayer player) {
  if (const auto known = by_id_.find(player.person.id); known != by_id_.end()) players_.erase(known->second);
  const std::int64_t oldest_unix_s = player.last_seen_unix_s - kept_s;
  players_.push_front(std::move(player));
  by_id_[players_.front().person.id] = players_.begin();
  while (players_.size() > max_players || players_.back().last_seen_unix_s < oldest_unix_s) {
    by_id_.erase(players_.back().person.id);
    players_.pop_back();
  }
}

void RecentPlayers::note(const Visit& visit, std::int64_t now_unix_s) {
  const std::scoped_lock lock(mutex_);
  add({visit, now_unix_s});
  file_.note_change();
}

std::vector<RecentPlayer> RecentPlayers::all() const {
  const std::scoped_lock lock(mutex_);
  return {players_.begin(), players_.end()};
}

std::string RecentPlayers::file_text() const {
  const std::vector<RecentPlayer> players = all();
  Json oldest_first = Json::array();
  for (auto player = players.rbegin(); player != players.rend(); ++player) {
    const Person& person = player->person;
    oldest_first.push_back({{"name", player->name},
                            {"id", player_id_text(person.id)},
                            {"account", player_id_text(person.account)},
                            {"address", person.address ? person.address->ip_text() : ""},
                            {"room", player->room},
                            {"last_seen_unix_s", player->last_seen_unix_s}});
  }
  return json_text({{"players", std::move(oldest_first)}}) + "\n";
}

}  // namespace mastaba
