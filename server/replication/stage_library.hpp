#pragma once

#include <map>
#include <mutex>

#include "platform/log.hpp"
#include "server/room/room_options.hpp"

namespace mastaba {

// The stages that a server's rooms play, so that those which play the same share it. Any thread may use it.
class StageLibrary {
 public:
  StageLibrary(const Game& game, Log log) : game_(game), log_(std::move(log)) {}

  const Game& game() const { return game_; }
  // A built-in map, or a Tiled file. Throws InputError.
  Level read_level(const std::string& map) const;
  // In the map's own mode, if `mode` is empty. Throws InputError if it cannot be played.
  Round make_round(const Level& level, const std::string& mode, const Tuning& tuning);
  // For a match that is under way, so it checks nothing.
  Round round_for_match(const Level& level, ModeId mode, const Tuning& tuning);

 private:
  struct Known {
    std::weak_ptr<const Stage> stage;
    std::weak_ptr<const PreparedStage> prepared;
  };

  std::optional<Round> find(const Level& level, const Tuning& tuning);
  void keep(Round& round);

  const Game& game_;
  Log log_;
  std::mutex mutex_;
  std::multimap<std::string, Known> known_;  // by the level's name
};

}  // namespace mastaba
