#include "server/admin/room_spec.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "net/session.hpp"
#include "server/access/user_text.hpp"
#include "server/admin/fields.hpp"

namespace mastaba {
namespace {

constexpr std::size_t max_maps_in_rotation = 64;

Skill skill_named(std::string_view typed) {
  const auto* found = std::ranges::find(skill_names, plain_key(typed));
  if (found == skill_names.end()) throw InputError("bot_skill must be easy, normal or hard");
  return static_cast<Skill>(found - skill_names.begin());
}

std::vector<std::string> maps_in(const Json& value) {
  std::vector<std::string> texts;
  for (const Json& one : value.is_array() ? value : Json::array({value}))
    texts.push_back(as_text("map", one));
  return listed_maps(texts);
}

std::string room_name(const std::string& typed) {
  constexpr std::size_t max_name_bytes = 32;
  std::string name = clean_text(typed, 2 * max_name_bytes);
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '-' || letter == '_';
  };
  if (name_key(name).empty() || name.size() > max_name_bytes || !std::ranges::all_of(name, is_plain))
    throw InputError(fmt::format("{} cannot name a room: it takes 1 to {} of a-z, A-Z, 0-9, - and _",
                                 quoted_text(typed), max_name_bytes));
  return name;
}

std::string password_in(const Json& value) {
  std::string password = as_text("password", value);
  if (password.size() > max_password_bytes)
    throw InputError(fmt::format("password has at most {} bytes", max_password_bytes));
  return password;
}

}  // namespace

void RoomSpec::set(std::string_view typed_key, const Json& value) {
  const std::string key = plain_key(typed_key);
  const auto count = [&](int least) {
    return static_cast<int>(as_number(key, value, least, max_players_or_bots));
  };
  if (key == "name") {
    name = room_name(as_text(key, value));
  } else if (key == "map") {
    maps = maps_in(value);
  } else if (key == "mode") {
    mode = as_text(key, value);
  } else if (key == "tuning") {
    tuning_file = whole_path(as_text(key, value));
  } else if (key == "password") {
    password = value.is_null() ? std::nullopt : std::optional(password_in(value));
  } else if (key == "max_players") {
    max_players = count(1);
  } else if (key == "bots") {
    bots = count(0);
  } else if (key == "bot_fill") {
    bot_fill = count(0);
  } else if (key == "bot_skill") {
    bot_skill = skill_named(as_text(key, value));
  } else if (key == "seed") {
    seed = value.is_number_unsigned() ? value.get<std::uint64_t>() : as_number(key, value, 0, INT64_MAX);
  } else if (key == "endless") {
    endless = as_switch(key, value);
  } else if (key == "unlisted") {
    unlisted = as_switch(key, value);
  } else {
    refuse_unknown_key(typed_key, {"name", "map", "mode", "tuning", "password", "max_players", "bots",
                                   "bot_fill", "bot_skill", "seed", "endless", "unlisted"});
  }
}

Json RoomSpec::json() const {
  Json json{{"name", name},         {"max_players", max_players},         {"bots", bots},
            {"bot_fill", bot_fill}, {"bot_skill", skill_name(bot_skill)}, {"endless", endless},
            {"unlisted", unlisted}};
  if (!maps.empty()) json["map"] = maps;
  if (!mode.empty()) json["mode"] = mode;
  if (!tuning_file.empty()) json["tuning"] = tuning_file;
  if (password) json["password"] = *password;
  if (seed) json["seed"] = *seed;
  return json;
}

RoomSpec RoomPlan::player_room_spec(const Game& game) const {
  const RoomSpec& main = rooms.at(0);
  RoomSpec spec{.maps = player_room_maps,
                .tuning_file = main.tuning_file,
                .max_players = places_in_player_room,
                .bot_fill = main.bot_fill,
                .bot_skill = main.bot_skill,
                .unlisted = true};
  for (const EmbeddedFile& file : game.definition().maps) {
    const std::filesystem::path name = file.name;
    if (player_room_maps.empty() && name.extension() == ".tmx") spec.maps.push_back(name.stem());
  }
  // The first is for a player who does not choose.
  if (player_room_maps.empty())
    std::ranges::stable_partition(
        spec.maps, [&](const std::string& map) { return map == game.definition().default_map; });
  return spec;
}

std::string whole_path(const std::string& path) {
  return path.empty() ? path : std::filesystem::absolute(path).lexically_normal().string();
}

std::vector<std::string> listed_maps(const std::vector<std::string>& values,
                                     const std::filesystem::path& folder) {
  std::error_code ignored;
  const auto is_file = [&](const std::string& name) {
    return std::filesystem::is_regular_file(folder / name, ignored);
  };
  std::vector<std::string> maps;
  for (const std::string& value : values) {
    std::istringstream parts(value);
    for (std::string map; std::getline(parts >> std::ws, map, is_file(value) ? '\0' : ',');) {
      map.erase(map.find_last_not_of(' ') + 1);
      if (!map.empty()) maps.push_back(is_file(map) ? whole_path((folder / map).string()) : map);
    }
  }
  if (maps.empty() || maps.size() > max_maps_in_rotation)
    throw InputError(fmt::format("map must name from 1 to {} maps", max_maps_in_rotation));
  return maps;
}

}  // namespace mastaba
