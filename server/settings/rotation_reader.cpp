#include "server/settings/rotation_reader.hpp"

#include <fmt/core.h>

#include "sim/input_error.hpp"
#include "sim/invariant.hpp"
#include "text/formats/tuning_file.hpp"

namespace mastaba {
namespace {

template <class Value, class Outcomes, class Read>
const Value& read_once(Outcomes& outcomes, const std::string& key, Read read) {
  if (!outcomes.contains(key)) {
    try {
      outcomes.emplace(key, std::make_shared<const Value>(read()));
    } catch (const InputError& error) {
      outcomes.emplace(key, error.what());
    }
  }
  const auto& outcome = outcomes.at(key);
  if (const auto* problem = std::get_if<std::string>(&outcome)) throw InputError(*problem);
  return *std::get<0>(outcome);
}

}  // namespace

std::vector<std::string> maps_of(const Game& game, const LayeredSettings& settings) {
  if (settings.has("map")) return settings.list("map");
  return {std::string(game.definition().default_map)};
}

const Level& RotationReader::level(const std::string& map) {
  return read_once<Level>(levels_, map, [&] { return library_.read_level(map); });
}

const Tuning& RotationReader::tuning(const std::string& file) {
  return read_once<Tuning>(tunings_, file, [&] { return read_tuning_file(game(), file); });
}

std::vector<Round> RotationReader::rotation(const LayeredSettings& settings) {
  const std::string mode = settings.text("mode");
  const std::string tuning_file = settings.text("tuning");
  std::vector<Round> rounds;
  for (const std::string& map : maps_of(game(), settings)) {
    const std::tuple key{map, mode, tuning_file};
    const Tuning& numbers = tuning(tuning_file);
    if (!rounds_.contains(key)) rounds_.emplace(key, library_.make_round(level(map), mode, numbers));
    rounds.push_back(rounds_.at(key));
  }
  return rounds;
}

// The pointers that this and reuse_tuning make keep their whole stage alive.
void RotationReader::reuse_levels(const LayeredSettings& settings, const std::vector<Round>& rotation) {
  const std::vector<std::string> maps = maps_of(game(), settings);
  invariant(maps.size() == rotation.size(),
            "a rotation has a round for each map of the settings that gave it");
  for (std::size_t place = 0; place < maps.size(); ++place) {
    const std::shared_ptr<const Stage>& stage = rotation.at(place).stage;
    levels_.emplace(maps[place], std::shared_ptr<const Level>(stage, &stage->level()));
  }
}

void RotationReader::reuse_tuning(const LayeredSettings& settings, const std::vector<Round>& rotation) {
  const std::shared_ptr<const Stage>& stage = rotation.at(0).stage;
  tunings_.emplace(settings.text("tuning"), std::shared_ptr<const Tuning>(stage, &stage->tuning()));
}

void RotationReader::check(const Configuration& configuration) {
  for (const ConfiguredRoom& room : configuration.rooms) {
    try {
      rotation({room_settings(), room.values});
    } catch (const InputError& error) {
      throw InputError(fmt::format("room {:?}: {}", room.name, error.what()));
    }
  }
  if (configuration.server.number("player_rooms") > 0)
    rotation({room_settings(), configuration.player_room_values(game())});
}

}  // namespace mastaba
