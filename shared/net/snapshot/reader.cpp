#include "net/snapshot/reader.hpp"

#include <algorithm>

#include "net/snapshot/costs.hpp"
#include "sim/input_error.hpp"
#include "sim/invariant.hpp"

namespace mastaba {
namespace {

// A hostile server can work a checksum out, but a fuzzer cannot.
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
constexpr bool ignores_checksums = true;
#else
constexpr bool ignores_checksums = false;
#endif

}  // namespace

SnapshotReader::Result SnapshotReader::read(BitReader& bits, Moment moment, SnapshotCosts* costs) {
  costs_ = costs;
  if (costs_ != nullptr) costs_->set_names(codebook_->game());
  BaselineHeader header;
  serialize(bits, header, newest_);
  if (bits.failed()) return Result::Corrupt;
  const std::int64_t sequence = header.sequence;
  const std::int64_t baseline = header.baseline();
  const bool restarts = header.empty_baseline && baseline > origin_;
  if (sequence <= newest_ || (broken_ && !restarts)) return Result::Skipped;

  const auto base = std::ranges::find(frames(), baseline, &Frame::sequence);
  const bool in_order = frames().empty() || moment.tick > frames().back().moment.tick;
  const bool has_base = header.empty_baseline || base != frames().end();
  if (!in_order || !has_base ||
      !read_mentions(bits, moment, header.empty_baseline ? std::span<const RecordRef>{} : base->records)) {
    if (!restarts && !frames().empty()) broken_ = true;
    return Result::Corrupt;
  }

  add_frame(sequence, moment, restarts);
  applied_ <<= sequence - newest_;
  applied_[0] = true;
  newest_ = sequence;
  baseline_ = baseline;
  if (restarts) origin_ = baseline;
  broken_ = false;
  return Result::Applied;
}

void SnapshotReader::read_record(BitReader& bits, const Record& base, Record& record, PlayTick now) {
  const std::size_t words_before = record.words.capacity();
  codebook_->read_delta(bits, base, record, now);
  held_bytes_ += (record.words.capacity() - words_before) * sizeof(std::int64_t);
  if (held_bytes_ > max_held_bytes) throw InputError("its entities take more memory than a client allows");
  if (costs_ != nullptr && !bits.failed()) costs_->add_delta(*codebook_, base, record, now);
}

Mention SnapshotReader::read_rare(BitReader& bits, const RareMention& rare, std::size_t next_index,
                                  PlayTick now) {
  const std::size_t index = next_index + rare.skipped_slots;
  const bool is_gone = rare.kind == RareMention::Kind::Gone;
  const bool is_new = rare.kind == RareMention::Kind::New && rare.generation != 0;
  if (index >= max_entities || !(is_gone || is_new)) bits.fail();
  Mention mention{static_cast<std::uint16_t>(index)};
  if (is_gone || bits.failed()) return mention;
  mention.record = pool_.take(rare.detail);
  mention.record.edit().entity = {mention.index, rare.generation};
  read_record(bits, codebook_->first(rare.archetype, rare.detail), mention.record.edit(), now);
  return mention;
}

bool SnapshotReader::read_mentions(BitReader& bits, Moment moment, std::span<const RecordRef> baseline) {
  auto checksum = static_cast<std::uint32_t>(moment.tick);
  for (const RecordRef& record : baseline) checksum += record->checksum;
  for (const RecordRef& record : baseline) record->prefetch_words();
  mentions_.clear();
  for (std::size_t next_index = 0; !bits.failed();) {
    Mention mention;
    if (bits.get_flag()) {
      const std::size_t skipped = bits.get_number_below(baseline.size());
      if (bits.failed()) return false;
      const Record& base = *baseline[skipped];
      baseline = baseline.subspan(skipped + 1);
      mention = {base.entity.index, pool_.take(base.detail)};
      mention.record.edit().entity = base.entity;
      read_record(bits, base, mention.record.edit(), moment.play());
    } else {
      RareMention rare;
      serialize(bits, rare, codebook_->game());
      if (rare.kind == RareMention::Kind::End) break;
      mention = read_rare(bits, rare, next_index, moment.play());
    }
    if (mention.index < next_index) return false;
    next_index = mention.index + std::size_t{1};
    if (mention.record) {
      mention.record.edit().seal();
      checksum += mention.record->checksum;
    }
    mentions_.push_back(std::move(mention));
  }
  const bool sums_up = bits.get(checksum_wire_bits) == (checksum & low_bits(checksum_wire_bits));
  return (sums_up || ignores_checksums) && !bits.failed();
}

void SnapshotReader::add_frame(std::int64_t sequence, Moment moment, bool from_nothing) {
  Frame& frame = frames_.push();
  std::span<const RecordRef> before;
  if (!from_nothing && frames_.size() > 1) before = frames()[frames_.size() - 2].records;
  frame.sequence = sequence;
  frame.moment = moment;

  auto held = before.begin();
  for (Mention& mention : mentions_) {
    for (; held != before.end() && (*held)->entity.index <= mention.index; ++held) {
      if ((*held)->entity.index < mention.index) frame.records.push_back(*held);
    }
    invariant(frame.records.empty() || frame.records.back()->entity.index < mention.index,
              "a frame's records are in rising order");
    if (mention.record) frame.records.push_back(std::move(mention.record));
  }
  frame.records.insert(frame.records.end(), held, before.end());
}

void SnapshotReader::forget_before(Tick tick) {
  const std::span<Frame> held = frames_.items();
  std::size_t gone = 0;
  for (; gone + 1 < held.size() && held[gone].sequence < baseline_; ++gone) {
    const bool may_be_drawn = held[gone + 1].moment.tick > tick;
    if (may_be_drawn && held.size() - gone <= max_snapshots_in_flight) break;
    held[gone].records.clear();
  }
  frames_.pop(gone);
}

SnapshotAck SnapshotReader::ack() const {
  if (broken_) return {.broken = true, .sequence = static_cast<std::uint16_t>(origin_)};
  invariant(std::cmp_less_equal(newest_ - baseline_, applied_.size()), "an ack reaches back to the baseline");
  return {.sequence = static_cast<std::uint16_t>(newest_),
          .count = static_cast<std::size_t>(newest_ - baseline_),
          .applied = applied_};
}

}  // namespace mastaba
