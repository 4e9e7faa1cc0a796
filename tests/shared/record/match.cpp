#include "tests/shared/record/match.hpp"

#include "record/file_encoder.hpp"
#include "tests/support/seed.hpp"
#include "tomb/bots/bots.hpp"

namespace mastaba::test {

Recording recording_of(Bytes file) {
  return Recording(std::string(reinterpret_cast<const char*>(file.data()), file.size()));
}

RecordedMatch::RecordedMatch(RoomOptions options, int bots, int ticks) {
  options.seed = seed();
  options.bots = {bots, {.seed = options.seed}};
  options.open_recording = [this](const std::string& /*id*/) { return record_in_memory(file); };
  Room room(std::move(options), tomb::bots());
  worlds.emplace(room.world().tick(), room.world());
  for (int i = 0; i < ticks; ++i) {
    room.tick();
    events[room.world().tick()].assign(room.events().begin(), room.events().end());
    if (room.wants_next_level()) room.next_level();
    worlds.emplace(room.world().tick(), room.world());
  }
}

}  // namespace mastaba::test
