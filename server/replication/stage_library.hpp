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
  // Reads a built-in map, or a Tiled file. Throws InputError.
  Level read_level(const std::string& map) const;
  // The round has the map's own mode, if `mode` is empty. Throws InputError if it cannot be played.
  Round make_round(const Level& level, const std::string& mode, const Tuning& tuning);
  // For a match that is under way, so it checks nothing.
  Round round_for_match(const Level& level, ModeId mode, const Tuning& tuning);

 private:
  // The round is prepared only if a room already plays that stage.
  Round find_or_build(const Level& level, const Tuning& tuning);
  void prepare_and_share(Round& round);

  const Game& game_;
  Log log_;
  std::mutex mutex_;
  std::multimap<std::string, std::weak_ptr<const PreparedStage>> known_;  // by the level's name
};

}  // namespace mastaba
