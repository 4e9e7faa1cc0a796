#pragma once

#include <map>

#include "record/recording.hpp"
#include "server/room/room.hpp"

namespace mastaba::test {

Recording recording_of(Bytes file);

// A room of Tomb's bots, played and recorded.
struct RecordedMatch {
  RecordedMatch(RoomOptions options, int bots, int ticks);

  Buffer file;
  std::map<Tick, WorldState> worlds;
  std::map<Tick, std::vector<WorldEvent>> events;
};

}  // namespace mastaba::test
