#pragma once

#include "net/protocol/message.hpp"
#include "net/snapshot/format.hpp"
#include "net/snapshot/pose_coding.hpp"
#include "server/replication/snapshot/world_history.hpp"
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

// An entity as it is sent whole.
struct Newcomer {
  EntityId entity;
  Detail detail = Detail::Rough;
  ArchetypeId archetype{};
  PoseDelta pose;
  RowDelta row;
};

struct HonestView {
  HonestView() : codebook(GameDescription::of(small_stage()->game(), small_stage()->tuning())) {
    FuzzServer host("raid");
    constexpr PlayerId player{1, 1};
    host.room().seat({player}, "Ada");
    host.room().enter(player);
    for (int i = 0; i < 5; ++i) host.tick();
    self = host.room().entity_of(player);
    WorldHistory history;
    history.advance(codebook, host.room().world());
    for (const Sighting& sighting : host.room().views().visible(Viewer::of(self))) {
      const WorldHistory::Entry& entry = history.look(sighting.entity.index, sight_of(sighting));
      const PoseDelta pose{entry.pose.place, true, true, entry.pose.state, entry.pose.since};
      entities.push_back(
          {entry.entity, entry.detail, entry.archetype, pose, history.row_since_first_values(entry)});
    }
  }

  Codebook codebook;
  EntityId self;
  std::vector<Newcomer> entities;
};

inline void toggle_component(const Codebook& codebook, Newcomer& sent, std::size_t column) {
  if ((bit_of(column) & codebook.seen(sent.detail) & ~GameDescription::on_every_entity) == 0) return;
  sent.row.present ^= bit_of(column);
  sent.row.added_or_removed ^= bit_of(column);
  std::erase_if(sent.row.words, [&](const WordChange& change) { return change.column == column; });
}

// `place` counts through the words of all the entity's components.
inline void forge_word(const Codebook& codebook, Newcomer& sent, std::size_t place, const auto& forged) {
  std::vector<WordChange> all;
  for (const int column : ColumnsIn{sent.row.present}) {
    for (std::size_t word = 0; word < codebook.component(column, sent.detail).size(); ++word)
      all.push_back({static_cast<std::uint16_t>(column), static_cast<std::uint16_t>(word)});
  }
  const WordChange chosen = all[place % all.size()];
  PoseDelta& pose = sent.pose;
  if (!Pose::has_word(chosen.column, chosen.word)) {
    const auto place_of = [](const WordChange& one) { return std::pair{one.column, one.word}; };
    auto change = std::ranges::lower_bound(sent.row.words, place_of(chosen), {}, place_of);
    if (change == sent.row.words.end() || place_of(*change) != place_of(chosen))
      change = sent.row.words.insert(change, chosen);
    change->after = forged(change->after);
  } else if (chosen.column == GameDescription::position_column) {
    std::int32_t& coordinate = chosen.word == Pose::x_word ? pose.miss.x : pose.miss.y;
    coordinate = static_cast<std::int32_t>(forged(coordinate));
  } else if (chosen.word == Pose::since_word) {
    pose.since.count = forged(pose.since.count);
  } else {
    pose.state = static_cast<StateId>(forged(static_cast<std::int64_t>(pose.state)));
  }
}

inline void forge(const HonestView& view, const Forgery& forgery, std::vector<Newcomer>& entities) {
  // Half of all forgeries concern the hero, which is what a client predicts.
  const auto sent =
      forgery.entity % 2 == 0
          ? std::ranges::find(entities, view.self, &Newcomer::entity)
          : entities.begin() + forgery.entity / 2 % std::max<std::ptrdiff_t>(std::ssize(entities), 1);
  if (sent == entities.end()) return;
  const std::int64_t value = std::int64_t{forgery.value << 8 >> 8} << (forgery.value >> 24 & 63);
  switch (static_cast<Forgery::Kind>(forgery.kind % static_cast<int>(Forgery::Kind::Count))) {
    case Forgery::Kind::SetWord:
      forge_word(view.codebook, *sent, forgery.place, [&](std::int64_t /*word*/) { return value; });
      break;
    case Forgery::Kind::AddToWord:
      forge_word(view.codebook, *sent, forgery.place,
                 [&](std::int64_t word) { return wrapping_add(word, value); });
      break;
    case Forgery::Kind::ToggleComponent:
      toggle_component(view.codebook, *sent, forgery.place % 64);
      break;
    case Forgery::Kind::Disable:
      sent->row.switched ^= bit_of(forgery.place % view.codebook.game().components.size());
      break;
    case Forgery::Kind::Omit:
      entities.erase(sent);
      break;
    default:
      break;
  }
}

// A well-formed snapshot of the first epoch, from an empty baseline, of a world that has been tampered with.
// `forgeries` holds any number of Forgery. Higher numbers give later snapshots.
inline Bytes forged_snapshot(MessageWriter& writer, int number, Bytes forgeries) {
  static const HonestView view;
  std::vector<Newcomer> entities = view.entities;
  for (Forgery forgery; forgeries.size() >= sizeof forgery; forgeries = forgeries.subspan(sizeof forgery)) {
    std::memcpy(&forgery, forgeries.data(), sizeof forgery);
    forge(view, forgery, entities);
  }

  const Moment moment{100 + 2 * number};
  BitWriter bits;
  serialize(bits,
            SnapshotHeader{1, true, 100 + number, 0, moment, view.self.index, {.arrival_tick = moment.tick}});
  const PoseCoding coding = PoseCoding::for_newcomers(view.codebook, moment.play());
  bits.put_number(0);  // no changes in the core
  std::size_t next_index = 0;
  for (const Newcomer& sent : entities) {
    bits.put_flag(true);
    serialize(
        bits,
        Turnover{sent.entity.index - next_index, false, sent.entity.generation, sent.detail, sent.archetype},
        view.codebook.game());
    next_index = sent.entity.index + 1U;
    coding.serialize(bits, sent.pose, sent.detail, {});
    write_row_delta(bits, sent.row, view.codebook, sent.detail, moment.play());
  }
  bits.put_flag(false);
  bits.put_number(0);  // nothing in the other group
  bits.put_flag(false);
  bits.put(0, checksum_wire_bits);  // which this build does not check
  bits.put_flag(false);             // no events
  if (bits.size_bytes() > BitWriter::capacity_bytes) bits.rewind();
  return writer.finish(wire::Type::Snapshot, bits);
}

}  // namespace mastaba::fuzz
