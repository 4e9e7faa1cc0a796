#include "net/snapshot/reader.hpp"

#include <algorithm>

#include "net/snapshot/row_delta.hpp"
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

std::uint16_t index_of_record(const Record& record) { return record.entity.index; }
Group group_of(const Record& record) { return group_of(record.entity.index, record.detail); }

}  // namespace

SnapshotHeader SnapshotReader::read_header(BitReader& bits) const {
  SnapshotHeader header;
  serialize(bits, header, newest_);
  return header;
}

SnapshotReader::Result SnapshotReader::read_entities(BitReader& bits, const SnapshotHeader& header,
                                                     SnapshotCosts* costs) {
  costs_ = costs;
  if (costs_ != nullptr) costs_->set_names(codebook_.game());
  const bool restarts = header.empty_baseline && header.baseline() > origin_;
  if (header.sequence <= newest_.sequence || (broken_ && !restarts)) return Result::Skipped;

  const Frame nothing;
  const auto base = std::ranges::find(frames_, header.baseline(), &Frame::sequence);
  const bool in_order = frames_.empty() || header.moment.tick > frames_.back().moment.tick;
  const bool has_base = header.empty_baseline || base != frames_.end();
  if (!in_order || !has_base ||
      !read_mentions(bits, header.moment, header.empty_baseline ? nothing : *base)) {
    if (!restarts && !frames_.empty()) broken_ = true;
    return Result::Corrupt;
  }

  add_frame(header, restarts);
  applied_ <<= header.sequence - newest_.sequence;
  applied_[0] = true;
  newest_ = header;
  baseline_ = header.baseline();
  if (restarts) origin_ = baseline_;
  broken_ = false;
  return Result::Applied;
}

bool SnapshotReader::read_mentions(BitReader& bits, Moment moment, const Frame& baseline) {
  const PoseCoding changed(codebook_, moment.play(), moment.tick - baseline.moment.tick, baseline.span_ticks);
  const PoseCoding whole = PoseCoding::for_newcomers(codebook_, moment.play());
  mentions_.clear();
  for (const Group group : {Group::Core, Group::Others}) {
    if (group > last_group_) break;
    read_changes(bits, group, baseline, changed);
    read_turnovers(bits, whole);
  }
  std::ranges::sort(mentions_, {}, index_of_record);
  if (bits.failed() || std::ranges::adjacent_find(mentions_, {}, index_of_record) != mentions_.end())
    return false;
  if (last_group_ == Group::Core) return true;

  auto checksum = static_cast<std::uint16_t>(moment.tick);
  for (const Record& record : baseline.records) checksum += record.checksum;
  for (const Record& record : mentions_) checksum += record.checksum;
  return (bits.get(checksum_wire_bits) == checksum || ignores_checksums) && !bits.failed();
}

void SnapshotReader::read_changes(BitReader& bits, Group group, const Frame& baseline,
                                  const PoseCoding& coding) {
  // The last count goes past the end of the baseline.
  std::size_t unchanged = bits.get_number_below(max_entities + 1);
  for (const Record& base : baseline.records) {
    if (group_of(base) != group) continue;
    if (unchanged > 0) {
      --unchanged;
      continue;
    }
    if (bits.failed()) return;
    Record& record = mentions_.emplace_back(base);
    record.pose.place = coding.expected(base.pose.place, base.moved);
    read_delta(bits, record, coding);
    unchanged = bits.get_number_below(max_entities + 1);
  }
  if (unchanged > 0) bits.fail();
}

void SnapshotReader::read_turnovers(BitReader& bits, const PoseCoding& coding) {
  for (std::size_t index = 0; bits.get_flag(); ++index) {
    Turnover turnover;
    serialize(bits, turnover, codebook_.game());
    index += turnover.skipped_slots;
    if (index >= max_entities || (!turnover.is_gone && turnover.generation == 0)) bits.fail();
    if (bits.failed()) return;
    const EntityId entity{static_cast<std::uint16_t>(index), turnover.generation};
    Record& record = mentions_.emplace_back(Record{entity, turnover.detail, turnover.archetype});
    if (!turnover.is_gone) read_delta(bits, record, coding);
  }
}

// The record holds what was expected of it, or no row if it is a newcomer.
void SnapshotReader::read_delta(BitReader& bits, Record& record, const PoseCoding& coding) {
  const CostMeter meter{costs_, record.archetype};
  PoseDelta delta;
  coding.serialize(bits, delta, record.detail, meter);
  record.pose.place = record.pose.place + delta.miss;
  if (delta.entered_state) record.pose = {record.pose.place, delta.state, delta.since};
  if (delta.row_changed || !record.row) {
    const Row& base = record.row ? *record.row : codebook_.first(record.archetype, record.detail);
    Row row =
        delta.row_changed ? read_row_delta(bits, base, codebook_, record.detail, coding.now(), meter) : base;
    const bool is_whole = (~row.present & GameDescription::on_every_entity) == 0;
    if (!is_whole || (row.present & ~codebook_.seen(record.detail)) != 0) bits.fail();
    row.hash = codebook_.hash_of(row, record.detail);
    record.row = share(std::move(row));
  }
  record.checksum = entity_checksum(record.entity, record.detail, record.pose, record.row->hash);
}

std::shared_ptr<const Row> SnapshotReader::share(Row row) {
  const std::size_t bytes = sizeof row + row.words.capacity() * sizeof(std::int64_t);
  std::shared_ptr<const Row> shared(new Row(std::move(row)), [this, bytes](const Row* unused) {
    row_bytes_ -= bytes;
    delete unused;
  });
  row_bytes_ += bytes;
  require_memory_is_bounded();
  return shared;
}

void SnapshotReader::require_memory_is_bounded() const {
  std::size_t bytes = row_bytes_;
  for (const Frame& frame : frames_) bytes += frame.records.capacity() * sizeof(Record);
  if (bytes > max_held_bytes) throw InputError("its entities take more memory than a client allows");
}

// A slot that the snapshot does not mention stays as the newest frame has it.
void SnapshotReader::add_frame(const SnapshotHeader& header, bool from_nothing) {
  Frame frame{header.sequence, header.moment};
  std::span<const Record> before;
  if (!from_nothing && !frames_.empty()) {
    before = frames_.back().records;
    frame.span_ticks = header.moment.tick - frames_.back().moment.tick;
  }
  frame.records.reserve(std::max(before.size(), mentions_.size()) + 4);
  auto held = before.begin();
  const auto keep_those_below = [&](std::size_t index) {
    for (; held != before.end() && held->entity.index < index; ++held)
      frame.records.emplace_back(*held).moved = {};
  };
  for (Record& record : mentions_) {
    keep_those_below(record.entity.index);
    const bool replaces = held != before.end() && held->entity.index == record.entity.index;
    record.moved =
        replaces && held->detail == record.detail ? record.pose.place - held->pose.place : WirePoint{};
    if (replaces) ++held;
    if (record.row && group_of(record) <= last_group_) frame.records.push_back(std::move(record));
  }
  keep_those_below(max_entities);
  frames_.push_back(std::move(frame));
  require_memory_is_bounded();
}

void SnapshotReader::read_events(BitReader& bits, std::vector<TimedEvent>& events) const {
  while (last_group_ == Group::Others && bits.get_flag()) {
    TimedEvent& timed = events.emplace_back();
    if (bits.get_flag()) {
      EventAnchor anchor;
      serialize(bits, anchor, mentions_.size());
      if (anchor.mention >= mentions_.size()) bits.fail();
      if (bits.failed()) return;
      const Record& subject = mentions_[anchor.mention];
      const WirePoint place = whole_px(subject.pose.place, subject.detail) + anchor.offset_px;
      timed.event.subject = subject.entity;
      timed.event.position = {place.x, place.y};
    } else {
      serialize_origin(bits, timed.event, Detail::Rough);
    }
    serialize_content(bits, timed, codebook_.events(Detail::Rough), newest_.moment);
  }
}

void SnapshotReader::forget_before(Tick tick) {
  std::size_t gone = 0;
  for (; gone + 1 < frames_.size() && frames_[gone].sequence < baseline_; ++gone) {
    const bool may_be_drawn = frames_[gone + 1].moment.tick > tick;
    if (may_be_drawn && frames_.size() - gone <= max_snapshots_in_flight) break;
  }
  frames_.erase(frames_.begin(), frames_.begin() + static_cast<std::ptrdiff_t>(gone));
}

SnapshotAck SnapshotReader::ack() const {
  if (broken_) return {.broken = true, .sequence = static_cast<std::uint16_t>(origin_)};
  const std::int64_t count = newest_.sequence - baseline_;
  invariant(std::cmp_less_equal(count, applied_.size()), "an ack reaches back to the baseline");
  return {.sequence = static_cast<std::uint16_t>(newest_.sequence),
          .count = static_cast<std::size_t>(count),
          .applied = applied_};
}

}  // namespace mastaba
