#pragma once

#include "net/protocol/message.hpp"
#include "net/snapshot/codebook.hpp"
#include "net/snapshot/format.hpp"
#include "tests/fuzz/fuzz_server.hpp"

namespace mastaba::fuzz {

// One change to an entity. Mutating packed bits rarely gives an extreme value and a sound snapshot at once.
struct Forgery {
  enum class Kind : std::uint8_t { Nothing, SetWord, AddToWord, ToggleComponent, Disable, Omit, Count };

  std::uint8_t kind = 0;
  std::uint8_t entity = 0;
  std::uint16_t place = 0;  // a word or a component
  std::int32_t value = 0;   // its top byte shifts the rest to the left
};

struct HonestView {
  HonestView() : codebook(GameDescription::of(small_stage()->game(), small_stage()->tuning())) {
    FuzzServer host("raid");
    constexpr PlayerId player{1, 1};
    host.room().seat({player}, "Ada");
    host.room().enter(player);
    for (int i = 0; i < 5; ++i) host.tick();
    self = host.room().entity_of(player);
    for (const Sighting& sighting : host.room().views().visible(Viewer::of(self))) {
      codebook.capture(host.room().world(), sighting, records.emplace_back());
      records.back().seal();
    }
  }

  Codebook codebook;
  EntityId self;
  std::vector<Record> records;
};

inline void toggle_component(const Codebook& codebook, Record& record, std::size_t column) {
  if ((bit_of(column) & codebook.seen(record.detail) & ~GameDescription::on_every_entity) == 0) return;
  codebook.reshape(Record(record), record.present ^ bit_of(column), record.words);
  record.present ^= bit_of(column);
}

inline void forge(const HonestView& view, const Forgery& forgery, std::vector<Record>& records) {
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

// A well-formed snapshot of the first epoch, from an empty baseline, of a world that has been tampered with.
// `forgeries` holds any number of Forgery. Higher numbers give later snapshots.
inline Bytes forged_snapshot(MessageWriter& writer, int number, Bytes forgeries) {
  static const HonestView view;
  std::vector<Record> records = view.records;
  for (Forgery forgery; forgeries.size() >= sizeof forgery; forgeries = forgeries.subspan(sizeof forgery)) {
    std::memcpy(&forgery, forgeries.data(), sizeof forgery);
    forge(view, forgery, records);
  }

  const Moment moment{100 + 2 * number};
  BitWriter bits;
  serialize(bits, SnapshotHeader{1, moment, view.self.index, {.arrival_tick = moment.tick}});
  bits.put_flag(false);  // no events
  serialize(bits, BaselineHeader{.sequence = 100 + number, .empty_baseline = true});
  std::size_t next_index = 0;
  std::vector<std::int64_t> scratch;
  for (const Record& record : records) {
    bits.put_flag(false);
    serialize(bits, RareMention::of_new(record, record.entity.index - next_index), view.codebook.game());
    next_index = record.entity.index + 1U;
    view.codebook.write_delta(bits, view.codebook.first(record.archetype, record.detail), record,
                              moment.play(), scratch);
  }
  bits.put_flag(false);
  serialize(bits, RareMention{RareMention::Kind::End}, view.codebook.game());
  bits.put(0, checksum_wire_bits);  // which this build does not check
  if (bits.size_bytes() > BitWriter::capacity_bytes) bits.rewind();
  return writer.finish(wire::Type::Snapshot, wire::CreateSnapshot(writer.builder(), writer.add(bits)));
}

}  // namespace mastaba::fuzz
