#include "record/recording.hpp"

#include <fmt/core.h>

#include <map>

#include "codec/game_description.hpp"
#include "platform/files.hpp"
#include "record/format/chunks.hpp"
#include "record/format/group_table.hpp"
#include "record/format/table.hpp"

namespace mastaba {

class Recording::Scanner {
 public:
  explicit Scanner(Recording& recording) : recording_(recording), file_(recording.file()) {}

  void scan() {
    const bool has_header = check_recording_header(file_);
    if (file_.size() < recording_header_bytes) return;
    recording_.damaged_ = !has_header;
    bool skipped = false;
    int failures = 0;
    for (std::size_t offset = recording_header_bytes; offset < file_.size();) {
      if (const std::optional<Chunk> chunk = chunk_at(file_, offset)) {
        const bool is_sound = take(*chunk, offset);
        if (!is_sound || skipped) recording_.damaged_ = true;
        offset = chunk->end;
        continue;
      }
      if (!is_cut_short(file_, offset)) {
        recording_.damaged_ = true;
        ++failures;
        if (failures > max_failures) return;
      }
      skipped = true;
      in_segment_ = false;
      recording_.ended_ = false;
      offset = next_chunk_mark(file_, offset);
    }
  }

 private:
  // Each damaged chunk may cost a checksum over the rest of the file.
  static constexpr int max_failures = 64;
  static constexpr std::size_t max_ticks_in_chunk = 64;
  static constexpr Tick max_ticks_in_segment = Tick{60} * ticks_per_second;

  bool take(const Chunk& chunk, std::size_t offset) {
    recording_.ended_ = chunk.kind == ChunkKind::End;
    Segment* open = in_segment_ ? &recording_.segments_.back() : nullptr;
    in_segment_ = false;
    try {
      if (chunk.kind == ChunkKind::Stage) stages_[offset] = chunk.payload;
      if (chunk.kind == ChunkKind::Keyframe) take_keyframe(chunk, open);
      if (chunk.kind == ChunkKind::Ticks) take_ticks(chunk, open);
      if (chunk.kind == ChunkKind::FailedTick && open != nullptr) open->failed_tick = chunk.payload;
      return true;
    } catch (const InputError&) {
      return false;
    }
  }

  static RoomNote note_of(const StoredTable<recording_format::Keyframe>& head) {
    RoomNote note{head->room()->str(),        head->epoch(),     head->round(),
                  head->loaded_save()->str(), head->from_save(), head->loaded_save_hash()};
    if (const auto* halves = head->former_players()) {
      expect_well_formed(halves->size() % 2 == 0 && halves->size() <= 2 * RoomNote::max_former_players);
      for (flatbuffers::uoffset_t i = 0; i < halves->size(); i += 2)
        note.former_players.push_back({halves->Get(i), halves->Get(i + 1)});
    }
    note.match = {flatbuffers::GetString(head->match_id()),
                  head->match_first_tick(),
                  {head->match_began_play_tick()},
                  head->match_came_finished()};
    const std::string& id = note.match.id;
    expect_well_formed(id.empty() ||
                       (id.size() == 32 && id.find_first_not_of("0123456789abcdef") == id.npos));
    expect_well_formed(note.match.began.count >= 0 && note.match.began.count <= max_tick);
    note.group = read_group(head->group());
    return note;
  }

  void take_keyframe(const Chunk& chunk, const Segment* open) {
    ByteReader in(chunk.payload);
    const StoredTable<recording_format::Keyframe> head(in.take(in.number()), /*max_depth=*/4,
                                                       max_keyframe_tables);
    const auto stage = stages_.find(head->stage_offset());
    std::vector<Segment>& segments = recording_.segments_;
    expect_well_formed(stage != stages_.end() && head->tick() <= max_tick &&
                       head->tick() >= (segments.empty() ? 0 : segments.back().last_tick));
    const bool follows_open =
        open != nullptr && open->last_tick == head->tick() && open->stage.data() == stage->second.data();
    segments.push_back({.first_tick = head->tick(),
                        .last_tick = head->tick(),
                        .hash = head->hash(),
                        .continues = head->continues() && follows_open,
                        .room = note_of(head),
                        .stage = stage->second,
                        .packed_world = in.rest(),
                        .ticks_offset = chunk.end});
    in_segment_ = true;
  }

  void take_ticks(const Chunk& chunk, Segment* open) {
    const auto count = static_cast<Tick>(ByteReader(chunk.payload).number_below(max_ticks_in_chunk + 1));
    expect_well_formed(open != nullptr && count > 0 &&
                       open->last_tick + count - open->first_tick <= max_ticks_in_segment);
    open->last_tick += count;
    in_segment_ = true;
  }

  Recording& recording_;
  Bytes file_;
  std::map<std::size_t, Bytes> stages_;  // by offset
  bool in_segment_ = false;
};

Recording::Recording(std::string file) : file_(std::make_unique<const std::string>(std::move(file))) {
  Scanner(*this).scan();
}

std::vector<const Segment*> Recording::match_starts() const {
  std::vector<const Segment*> starts;
  const RoomNote* before = nullptr;
  for (const Segment& segment : segments_) {
    const RoomNote& room = segment.room;
    const bool is_new = before == nullptr || room.match.id != before->match.id ||
                        (room.match.id.empty() && room.epoch != before->epoch);
    // A match that was replaced before its first tick has nothing to show.
    if (is_new && !starts.empty() && starts.back()->first_tick == segment.first_tick) starts.pop_back();
    if (is_new) starts.push_back(&segment);
    before = &room;
  }
  return starts;
}

Recording Recording::read(const std::filesystem::path& path) {
  std::string file = read_file(path, max_recording_bytes);
  try {
    return Recording(std::move(file));
  } catch (const InputError& error) {
    throw InputError(fmt::format("cannot read {}: {}", path.string(), error.what()));
  }
}

}  // namespace mastaba
