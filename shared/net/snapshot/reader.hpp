#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "net/snapshot/format.hpp"
#include "net/snapshot/pose_coding.hpp"

namespace mastaba {

// All that the client held after one snapshot.
struct Frame {
  std::int64_t sequence = 0;
  Moment moment;
  Tick span_ticks = 0;          // since the frame before, or 0 if it started from nothing
  std::vector<Record> records;  // by rising index
};

// Reads a client's snapshots. It must outlive the records of its frames.
class SnapshotReader {
 public:
  enum class Result : std::uint8_t {
    Applied,
    Skipped,  // repeated or overtaken, or it builds on a baseline that is being replaced
    Corrupt,  // the acknowledgements now ask the server to start again from nothing
  };

  // A hostile server can name, in two bytes, an entity whose first values take megabytes.
  static constexpr std::size_t max_held_bytes = std::size_t{128} << 20;

  // A reader whose last group is Core holds no other entities, checks no checksum and finds no events.
  explicit SnapshotReader(const Codebook& codebook, Group last_group = Group::Others)
      : codebook_(codebook), last_group_(last_group) {}
  SnapshotReader(const SnapshotReader&) = delete;
  SnapshotReader& operator=(const SnapshotReader&) = delete;

  // The three steps of a message. The second throws InputError when the frames come to more than
  // max_held_bytes, and the third is only for a snapshot that was applied.
  SnapshotHeader read_header(BitReader& bits) const;
  Result read_entities(BitReader& bits, const SnapshotHeader& header, SnapshotCosts* costs = nullptr);
  void read_events(BitReader& bits, std::vector<TimedEvent>& events) const;

  // Call before the first snapshot with a tick that is near its own, since only the low bits are sent.
  void expect_tick(Tick tick) { newest_.moment.tick = tick; }
  SnapshotAck ack() const;

  // Oldest first.
  std::span<const Frame> frames() const { return frames_; }
  // Lets go of frames that serve neither as a baseline nor to draw `tick` and later.
  void forget_before(Tick tick);

 private:
  bool read_mentions(BitReader& bits, Moment moment, const Frame& baseline);
  void read_changes(BitReader& bits, Group group, const Frame& baseline, const PoseCoding& coding);
  void read_turnovers(BitReader& bits, const PoseCoding& coding);
  void read_delta(BitReader& bits, Record& record, const PoseCoding& coding);
  std::shared_ptr<const Row> share(Row row);
  void require_memory_is_bounded() const;
  void add_frame(const SnapshotHeader& header, bool from_nothing);

  const Codebook& codebook_;
  Group last_group_;
  std::size_t row_bytes_ = 0;
  std::vector<Frame> frames_;
  SnapshotCosts* costs_ = nullptr;  // of the snapshot that is being read
  std::vector<Record> mentions_;    // of that snapshot; one without a row empties its slot
  SnapshotHeader newest_;           // of the last snapshot that was applied
  std::int64_t baseline_ = 0;       // that snapshot's baseline
  std::int64_t origin_ = -1;        // the latest empty baseline
  bool broken_ = false;             // a snapshot was corrupt, so only a new origin will do
  std::bitset<max_snapshots_in_flight> applied_;
};

}  // namespace mastaba
