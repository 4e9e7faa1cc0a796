#pragma once

#include <map>
#include <tuple>

#include "server/replication/stage_library.hpp"
#include "server/settings/configuration.hpp"

namespace mastaba {

// One for each round of the rotation that a room's settings give.
std::vector<std::string> maps_of(const Game& game, const LayeredSettings& settings);

// Reads the maps and tuning files that settings name, each of them once however many rooms name it. So make a
// new one to see files that have changed. Everything throws InputError.
class RotationReader {
 public:
  explicit RotationReader(StageLibrary& library) : library_(library) {}

  const Game& game() const { return library_.game(); }
  std::vector<Round> rotation(const LayeredSettings& settings);
  // Takes the levels, or the tuning, from the rotation that those settings gave, so that their files need not
  // be read again.
  void reuse_levels(const LayeredSettings& settings, const std::vector<Round>& rotation);
  void reuse_tuning(const LayeredSettings& settings, const std::vector<Round>& rotation);
  // Reads every file that the configuration names. Its errors name the room.
  void check(const Configuration& configuration);

 private:
  // What reading gave, or why it failed.
  template <class Value>
  using Outcome = std::variant<std::shared_ptr<const Value>, std::string>;

  const Level& level(const std::string& map);
  const Tuning& tuning(const std::string& file);

  StageLibrary& library_;
  std::map<std::string, Outcome<Level>> levels_;
  std::map<std::string, Outcome<Tuning>> tunings_;
  std::map<std::tuple<std::string, std::string, std::string>, Round> rounds_;  // by map, mode and tuning file
};

}  // namespace mastaba
