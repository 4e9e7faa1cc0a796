#include "tests/fuzz/forged_snapshot.hpp"

#include "net/snapshot/mention.hpp"
#include "tests/fuzz/venue.hpp"

namespace mastaba::fuzz {
namespace {

struct HonestView {
  HonestView() : codebook(GameDescription::of(small_stage()->game(), small_stage()->tuning())) {
    Venue venue("raid");
    constexpr PlayerId player{1, 1};
    venue.room().seat({player}, "Ada");
    venue.room().enter(player);
    for (int i = 0; i < 5; ++i) venue.tick();
    self = venue.room().entity_of(player);
    for (const Sighting& sighting : venue.room().views().visible(Viewer::of(self))) {
      codebook.capture(venue.room().world(), sighting, records.emplace_back());
      records.back().seal();
    }
  }

  Codebook codebook;
  EntityId self;
  std::vector<Record> records;
};

void toggle_component(const Codebook& codebook, Record& record, std::size_t column) {
  if ((bit_of(column) & codebook.seen(record.detail) & ~GameDescription::on_every_entity) == 0) return;
  auto start = record.words.begin();
  for (ComponentMask left = record.present & (bit_of(column) - 1); left != 0; left &= left - 1)
    start += static_cast<std::ptrdiff_t>(codebook.component(std::countr_zero(left), record.detail).size());
  const std::span<const std::int64_t> words = codebook.component(column, record.detail).defaults();
  if ((record.present & bit_of(column)) != 0) {
    record.words.erase(start, start + std::ssize(words));
  } else {
    record.words.insert(start, words.begin(), words.end());
  }
  record.present ^= bit_of(column);
}

void forge(const HonestView& view, const Forgery& forgery, std::vector<Record>& records) {
  // Half of all forgeries concern the hero, which is what a client predicts.
  const auto record =
      forgery.entity % 2 == 0
          ? std::ranges::find(records, view.self, &Record::entity)
          : records.begin() + forgery.entity / 2 % std::max<std::ptrdiff_t>(std::ssize(records), 1);
  if (record == records.end()) return;
  std::int64_t& word = record->words[forgery.place % record->words.size()];
  const std::int64_t value = std::int64_t{forgery.value << 8 >> 8} << (forgery.value >> 24 & 63);
  switch (static_cast<Forgery::Kind>(forgery.kind % static_cast<int>(Forgery::Kind::Count))) {
    case Forgery::Kind::SetWord:
      word = value;
      break;
    case Forgery::Kind::AddToWord:
      word = wrapping_add(word, value);
      break;
    case Forgery::Kind::ToggleComponent:
      toggle_component(view.codebook, *record, forgery.place % 64);
      break;
    case Forgery::Kind::Disable:
      record->disabled ^= bit_of(forgery.place % 64);
      break;
    case Forgery::Kind::Omit:
      records.erase(record);
      break;
    default:
      break;
  }
}

}  // namespace

Bytes forged_snapshot(MessageWriter& writer, int number, Bytes forgeries) {
  static const HonestView view;
  std::vector<Record> records = view.records;
  for (Forgery forgery; forgeries.size() >= sizeof forgery; forgeries = forgeries.subspan(sizeof forgery)) {
    std::memcpy(&forgery, forgeries.data(), sizeof forgery);
    forge(view, forgery, records);
  }

  const Moment moment{100 + 2 * number};
  BitWriter bits;
  SnapshotHeader{.epoch = 1, .moment = moment, .focus_index = view.self.index, .echo_tick = moment.tick}
      .write(bits);
  bits.put_flag(false);  // no events
  bits.put(100 + number, sequence_wire_bits);
  bits.put_number(0, 1);
  bits.put_flag(true);
  std::size_t next_index = 0;
  std::vector<std::int64_t> scratch;
  for (const Record& record : records) {
    bits.put_flag(false);
    bits.put(static_cast<int>(RareMention::New), 2);
    bits.put_number(record.entity.index - std::exchange(next_index, record.entity.index + 1U),
                    slot_gap_order);
    bits.put_number(record.entity.generation);
    bits.put_flag(record.detail == Detail::Exact);
    bits.put_number(static_cast<std::size_t>(record.archetype), 2);
    view.codebook.write_delta(bits, view.codebook.first(record.archetype, record.detail), record,
                              moment.play(), scratch);
  }
  bits.put_flag(false);
  bits.put(static_cast<int>(RareMention::End), 2);
  bits.put(0, checksum_wire_bits);  // which this build does not check
  if (bits.size_bytes() > BitWriter::capacity_bytes) bits.rewind();
  return writer.finish(wire::Type::Snapshot, wire::CreateSnapshot(writer.builder(), writer.add(bits)));
}

}  // namespace mastaba::fuzz
