#pragma once

#include <memory>
#include <vector>

#include "codec/game_description.hpp"
#include "record/format/stored_world.hpp"
#include "record/recording.hpp"

struct ZSTD_DCtx_s;

namespace mastaba {

// One tick, in the numbering and layout of the build that recorded it.
struct RecordedTick {
  Tick tick = 0;
  std::vector<WorldCommand> commands;
  std::vector<WorldEvent> events;
  std::uint32_t hash = 0;  // the low half
  bool has_frame = false;  // the track has moved on to this tick

  bool is_hash_of(const WorldState& world) const { return static_cast<std::uint32_t>(world.hash()) == hash; }
};

// Unpacks one segment, with no need of the game's code. Throws InputError for malformed data.
class SegmentReader {
 public:
  // All three must outlive it.
  SegmentReader(const Recording& recording, const Segment& segment, const GameDescription& game);

  // False after the segment's last tick.
  bool next();
  // Before the first call of next(), this is the keyframe's tick.
  const RecordedTick& tick() const { return tick_; }
  // This is the whole keyframe until the first frame, and then the track.
  const StoredWorld& world() const { return world_; }

 private:
  void unpack(Bytes packed);

  Bytes file_;
  const Segment& segment_;
  const GameDescription& game_;
  std::unique_ptr<ZSTD_DCtx_s, std::size_t (*)(ZSTD_DCtx_s*)> stream_;
  std::size_t next_offset_;
  std::size_t ticks_left_in_chunk_ = 0;
  Buffer unpacked_;
  ByteReader in_;
  RecordedTick tick_;
  StoredWorld world_;
};

}  // namespace mastaba
