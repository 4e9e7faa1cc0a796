#pragma once

#include <map>
#include <tuple>

#include "server/replication/stage_library.hpp"
#include "server/settings/configuration.hpp"

namespace mastaba {

// Reads the maps and tuning files that settings name, each of them once however many rooms name it. So make a
// new one to see files that have changed. Everything throws InputError.
class RotationReader {
 public:
  explicit RotationReader(StageLibrary& library) : library_(library) {}

  std::vector<Round> rotation(const LayeredSettings& settings);
  // From now on it takes the levels, or the tuning, of the rotation that those settings gave, in place of
  // reading their files.
  void reuse_levels(const LayeredSettings& settings, const std::vector<Round>& rotation);
  void reuse_tuning(const LayeredSettings& settings, const std::vector<Round>& rotation);
  // One map, with the tuning of a room that is open.
  Round round(const std::string& map, const std::string& mode, const Tuning& tuning);
  // Reads every file that the configuration names. Its errors name the room.
  void check(const Configuration& configuration);

 private:
  // What reading gave, or why it failed.
  template <class Value>
  using Outcome = std::variant<std::shared_ptr<const Value>, std::string>;

  std::vector<std::string> maps_of(const LayeredSettings& settings) const;
  const Level& level(const std::string& map);
  const Tuning& tuning(const std::string& file);

  StageLibrary& library_;
  std::map<std::string, Outcome<Level>> levels_;
  std::map<std::string, Outcome<Tuning>> tunings_;
  std::map<std::tuple<std::string, std::string, std::string>, Round> rounds_;  // by map, mode and tuning file
};

}  // namespace mastaba
