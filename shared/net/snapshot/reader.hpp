#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "net/snapshot/codebook.hpp"
#include "net/snapshot/format.hpp"

namespace mastaba {

class SnapshotCosts;

// All that the client held after one snapshot.
struct Frame {
  std::int64_t sequence = 0;
  Moment moment;
  std::vector<RecordRef> records;  // by rising index
};

// Reads the entities of a client's snapshots. It must outlive the records of its frames.
class SnapshotReader {
 public:
  enum class Result : std::uint8_t {
    Applied,
    Skipped,  // repeated or overtaken, or it builds on a baseline that is being replaced
    Corrupt,  // the acknowledgements now ask the server to start again from nothing
  };

  explicit SnapshotReader(const Codebook& codebook) : codebook_(&codebook) {}

  // A hostile server can name, in two bytes, an entity whose first values take megabytes.
  static constexpr std::size_t max_held_bytes = std::size_t{128} << 20;

  // Throws InputError when the records come to more than max_held_bytes. With `costs`, it adds each
  // entity's delta there, which takes about as long again.
  Result read(BitReader& bits, Moment moment, SnapshotCosts* costs = nullptr);
  SnapshotAck ack() const;

  // Oldest first.
  std::span<const Frame> frames() const { return frames_.items(); }
  // Lets go of frames that serve neither as a baseline nor to draw `tick` and later.
  void forget_before(Tick tick);

 private:
  bool read_mentions(BitReader& bits, Moment moment, std::span<const RecordRef> baseline);
  void read_record(BitReader& bits, const Record& base, Record& record, PlayTick now);
  Mention read_rare(BitReader& bits, const RareMention& rare, std::size_t next_index, PlayTick now);
  void add_frame(std::int64_t sequence, Moment moment, bool from_nothing);

  RecordPool pool_;
  std::size_t held_bytes_ = 0;  // by the words of the pool's records, which keep their memory
  const Codebook* codebook_;
  RecyclingQueue<Frame> frames_;
  SnapshotCosts* costs_ = nullptr;  // of the snapshot that is being read
  std::vector<Mention> mentions_;   // of the snapshot that is being read
  std::int64_t newest_ = 0;         // the sequence of the last snapshot that was applied
  std::int64_t baseline_ = 0;       // that snapshot's baseline
  std::int64_t origin_ = -1;        // the latest empty baseline
  bool broken_ = false;             // a snapshot was corrupt, so only a new origin will do
  std::bitset<max_snapshots_in_flight> applied_;
};

}  // namespace mastaba
