#include "server/admin/room_spec.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <random>
#include <sstream>

#include "level/load.hpp"
#include "net/session.hpp"
#include "server/admin/fields.hpp"
#include "server/prepared_stage.hpp"
#include "server/user_text.hpp"
#include "sim/placement.hpp"
#include "text/tuning_file.hpp"

namespace mastaba {
namespace {

constexpr std::size_t max_maps_in_rotation = 64;
constexpr std::array<std::string_view, 3> skill_names{"easy", "normal", "hard"};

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
  Json json{{"name", name},
            {"max_players", max_players},
            {"bots", bots},
            {"bot_fill", bot_fill},
            {"bot_skill", skill_names.at(static_cast<std::size_t>(bot_skill))},
            {"endless", endless},
            {"unlisted", unlisted}};
  if (!maps.empty()) json["map"] = maps;
  if (!mode.empty()) json["mode"] = mode;
  if (!tuning_file.empty()) json["tuning"] = tuning_file;
  if (password) json["password"] = *password;
  if (seed) json["seed"] = *seed;
  return json;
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

Round RoomBuilder::load_round(const std::string& map, const std::string& mode, const Tuning& tuning) {
  Level level = load_level(map, game_.definition().maps, [&](const std::string& text) {
    log_(LogLevel::Warning, fmt::format("map {:?}: {}", map, text));
  });
  std::erase_if(known_, [](const Known& known) { return known.prepared.expired(); });
  Round round;
  for (const Known& known : known_) {
    const auto stage = known.stage.lock();
    if (stage && stage->tuning() == tuning && stage->level() == level)
      round = {stage, {}, known.prepared.lock()};
  }
  const bool is_new = !round.prepared;
  if (is_new) round.stage = std::make_shared<const Stage>(game_, std::move(level), tuning);
  round.mode = choose_mode(*round.stage, mode);
  require_playable(*round.stage, round.mode);
  if (!is_new) return round;

  for (const MapProblem& problem : check_map(*round.stage, round.mode))
    log_(LogLevel::Warning, fmt::format("map {:?}: {}", round.stage->level().name, problem.text));
  round.prepared = std::make_shared<const PreparedStage>(round.stage);
  known_.push_back({round.stage, round.prepared});
  return round;
}

RoomOptions RoomBuilder::build(const RoomSpec& spec) {
  const Tuning tuning = spec.tuning_file.empty() ? Tuning(game_) : read_tuning_file(game_, spec.tuning_file);
  std::random_device entropy;
  const std::uint64_t seed = spec.seed.value_or(std::uniform_int_distribution<std::uint64_t>()(entropy));
  RoomOptions room{.name = spec.name, .endless = spec.endless, .seed = seed, .max_players = spec.max_players};
  room.bots = {.count = spec.bots, .brain = {.skill = spec.bot_skill, .seed = seed}};
  room.bot_fill = spec.bot_fill;
  room.password = spec.password;
  room.unlisted = spec.unlisted;
  room.empty_ticks_to_sleep = ticks_per_second;
  for (const std::string& map :
       spec.maps.empty() ? std::vector{std::string(game_.definition().default_map)} : spec.maps)
    room.rotation.push_back(load_round(map, spec.mode, tuning));
  return room;
}

}  // namespace mastaba
