#include "server/replication/snapshot/world_history.hpp"

#include <algorithm>

#include "sim/prefetch.hpp"

namespace mastaba {
namespace {

WordChange word_change(std::size_t column, std::size_t word, auto before, auto after) {
  return {static_cast<std::uint16_t>(column), static_cast<std::uint16_t>(word),
          static_cast<std::int64_t>(before), static_cast<std::int64_t>(after)};
}

}  // namespace

void WorldHistory::clear() {
  for (std::vector<Entry>& entries : entries_) entries.clear();
  std::ranges::fill(ring_, Change{});
}

void WorldHistory::advance(const Codebook& codebook, const WorldState& world) {
  codebook_ = &codebook;
  world_ = &world;
  tick_ = world.tick();
  const std::size_t sights = world.game().team_columns() == 0 ? 2 : 4;
  for (std::vector<Entry>& entries : std::span(entries_).first(sights)) entries.resize(world.slots().size());
}

void WorldHistory::prefetch(std::span<const Sighting> sightings) const {
  const auto entry_of = [&](const Sighting& sighting) -> const Entry& {
    return entries_[static_cast<std::size_t>(sight_of(sighting))][sighting.entity.index];
  };
  for (const Sighting& sighting : sightings) mastaba::prefetch(entry_of(sighting));
  for (const Sighting& sighting : sightings) {
    const Entry& entry = entry_of(sighting);
    if (entry.looked_tick == tick_) continue;
    prefetch_items(entry.bytes);
    world_->prefetch(sighting.entity.index, entry.present);
  }
}

void WorldHistory::refresh(Entry& entry, std::uint16_t index, Sight sight) {
  const EntityId entity = world_->id_at(index);
  const ArchetypeId archetype = world_->get<Behaviour>(entity).archetype;
  if (entry.entity != entity || entry.archetype != archetype) {
    entry = {.changed_tick = tick_,
             .born_tick = tick_,
             .entity = entity,
             .archetype = archetype,
             .detail = detail_of(sight),
             .bytes = std::move(entry.bytes)};
  }
  entry.looked_tick = tick_;

  const WorldState::Slot& slot = world_->slots()[index];
  const ComponentMask withheld = sight < Sight::RoughWithTeam ? world_->game().team_columns() : 0;
  const ComponentMask present = slot.present & codebook_->seen(entry.detail) & ~withheld;
  const ComponentMask disabled = slot.disabled & present;
  if (present != entry.present) reshape(entry, present);
  if (disabled != entry.disabled) {
    note_row_word(entry, word_change(masks_column, disabled_word, entry.disabled, disabled));
    entry.disabled = disabled;
  }

  std::byte* held = entry.bytes.data();
  for (const int column : ColumnsIn{present}) {
    const std::size_t size = codebook_->component(column, entry.detail).record_bytes();
    const std::byte* now = world_->bytes(entity, column);
    if (!same_small(held, now, size)) {
      compare(entry, column, held, now);
      copy_small(held, now, size);
    }
    held += size;
  }
  if (entry.changed_tick == tick_)
    entry.checksum = entity_checksum(entity, entry.detail, entry.pose, entry.row_hash);
}

// A component that comes starts at its defaults, and one that goes is first set back to them.
void WorldHistory::reshape(Entry& entry, ComponentMask present) {
  note_row_word(entry, word_change(masks_column, present_word, entry.present, present));
  bytes_.clear();
  const std::byte* held = entry.bytes.data();
  for (const int column : ColumnsIn{present | entry.present}) {
    const std::vector<std::byte>& defaults = codebook_->game().components[column].defaults;
    const bool was_present = (entry.present & bit_of(column)) != 0;
    const std::byte* value = was_present ? held : defaults.data();
    if (was_present) held += defaults.size();
    if ((present & bit_of(column)) != 0) {
      bytes_.insert(bytes_.end(), value, value + defaults.size());
    } else {
      compare(entry, column, value, defaults.data());
    }
  }
  entry.bytes = bytes_;
  entry.present = present;
}

void WorldHistory::compare(Entry& entry, std::size_t column, const std::byte* before,
                           const std::byte* after) {
  const WordLayout& layout = codebook_->component(column, entry.detail);
  const std::size_t size = layout.size();
  if (words_.size() < 2 * size) words_.resize(2 * size);
  layout.load(before, words_.data());
  layout.load(after, words_.data() + size);
  for (std::size_t word = 0; word < size; ++word) {
    if (words_[word] == words_[size + word]) continue;
    const WordChange found = word_change(column, word, words_[word], words_[size + word]);
    if (Pose::has_word(column, word)) {
      note_pose_word(entry, found);
    } else {
      note_row_word(entry, found);
    }
  }
}

void WorldHistory::note_pose_word(Entry& entry, const WordChange& change) const {
  entry.changed_tick = tick_;
  Pose& pose = entry.pose;
  if (change.column == GameDescription::position_column) {
    (change.word == Pose::x_word ? pose.place.x : pose.place.y) = static_cast<std::int32_t>(change.after);
    return;
  }
  entry.state_tick = tick_;
  if (change.word == Pose::state_word) pose.state = static_cast<StateId>(change.after);
  if (change.word == Pose::since_word) pose.since = {change.after};
}

void WorldHistory::note_row_word(Entry& entry, const WordChange& change) {
  entry.changed_tick = tick_;
  entry.row_hash += hash_of_change(change.column, change.word, change.before, change.after);
  if (entry.born_tick == tick_) return;  // No client has an older row of it.
  if (this->change(next_change_).tick > tick_ - ticks_kept) grow_ring();
  ring_[next_change_ & (ring_.size() - 1)] = {change, tick_, entry.row_tick, entry.last_change};
  entry.row_tick = tick_;
  entry.last_change = next_change_;
  ++next_change_;
}

void WorldHistory::grow_ring() {
  std::vector<Change> larger(2 * ring_.size());
  for (std::uint64_t age = 1; age <= ring_.size(); ++age)
    larger[(next_change_ - age) & (larger.size() - 1)] = change(next_change_ - age);
  ring_.swap(larger);
}

bool WorldHistory::keeps_changes_after(const Entry& entry, Tick tick) const {
  if (tick >= tick_ - recent_ticks) return true;
  std::uint64_t number = entry.last_change;
  int count = 0;
  for (Tick changed = entry.row_tick; changed > tick; number = change(number).previous) {
    ++count;
    if (changed <= tick_ - ticks_kept || count > max_changes_since_old_row) return false;
    changed = change(number).previous_tick;
  }
  return true;
}

const RowDelta& WorldHistory::row_since(const Entry& entry, Tick tick) {
  std::vector<WordChange>& words = delta_.words;
  words.clear();
  std::array<ComponentMask, 2> masks_then{entry.present, entry.disabled};
  const auto place_of = [](const WordChange& one) { return std::pair{one.column, one.word}; };
  std::uint64_t number = entry.last_change;
  for (Tick changed = entry.row_tick; changed > tick; number = change(number).previous) {
    const WordChange& older = change(number).word;
    changed = change(number).previous_tick;
    if (older.column == masks_column) {
      masks_then[older.word] = static_cast<ComponentMask>(older.before);
    } else if ((entry.present & bit_of(older.column)) != 0) {
      const auto newer = std::ranges::lower_bound(words, place_of(older), {}, place_of);
      if (newer != words.end() && place_of(*newer) == place_of(older)) {
        newer->before = older.before;
      } else {
        words.insert(newer, older);
      }
    }
  }
  std::erase_if(words, [](const WordChange& one) { return one.before == one.after; });
  delta_.present = entry.present;
  delta_.added_or_removed = entry.present ^ masks_then[present_word];
  delta_.switched = entry.disabled ^ masks_then[disabled_word];
  return delta_;
}

const RowDelta& WorldHistory::row_since_first_values(const Entry& entry) {
  const Row& first = codebook_->first(entry.archetype, entry.detail);
  delta_.words.clear();
  const std::int64_t* first_words = first.words.data();
  for (const int column : ColumnsIn{entry.present | first.present}) {
    const WordLayout& layout = codebook_->component(column, entry.detail);
    const bool is_in_first = (first.present & bit_of(column)) != 0;
    const std::int64_t* before = is_in_first ? first_words : layout.defaults().data();
    if (is_in_first) first_words += layout.size();
    if ((entry.present & bit_of(column)) == 0) continue;
    if (words_.size() < layout.size()) words_.resize(layout.size());
    layout.load(world_->bytes(entry.entity, column), words_.data());
    for (std::size_t word = 0; word < layout.size(); ++word) {
      if (words_[word] != before[word] && !Pose::has_word(column, word))
        delta_.words.push_back(word_change(column, word, before[word], words_[word]));
    }
  }
  delta_.present = entry.present;
  delta_.added_or_removed = entry.present ^ first.present;
  delta_.switched = entry.disabled ^ first.disabled;
  return delta_;
}

}  // namespace mastaba
