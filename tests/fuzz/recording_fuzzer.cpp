// What a file can hold, which is then verified, played, sought in and resumed.

#include "level/codec.hpp"
#include "record/format/chunks.hpp"
#include "record/playback.hpp"
#include "record/resume.hpp"
#include "record/verify.hpp"
#include "recording_generated.h"
#include "server/room/room.hpp"
#include "sim/map/placement.hpp"
#include "tests/fuzz/fuzz_server.hpp"
#include "tests/fuzz/fuzzer.hpp"
#include "tests/fuzz/packing.hpp"
#include "tests/support/worlds.hpp"
#include "tomb/rules/tomb.hpp"

namespace mastaba::fuzz::recordings {
namespace {

// All but the first two are given before compression.
enum class Part : std::uint8_t { LooseBytes, AnyChunk, Description, Keyframe, Ticks, FailedTick, End, Count };

constexpr int ticks_in_seed_chunk = Recorder::ticks_in_piece;

class FileBuilder {
 public:
  void take(const Step& step) {
    switch (static_cast<Part>(step.action % static_cast<int>(Part::Count))) {
      case Part::LooseBytes:
        put_bytes(file, step.bytes);
        break;
      case Part::AnyChunk:
        if (!step.bytes.empty()) add(static_cast<ChunkKind>(step.bytes[0]), Bytes(step.bytes).subspan(1));
        break;
      case Part::Description:
        add_stage(compressed(step.bytes));
        break;
      case Part::Keyframe:
        add_keyframe(step.bytes);
        break;
      case Part::Ticks:
        tick_ += ticks_in_seed_chunk;
        add_packed(ChunkKind::Ticks, {static_cast<std::byte>(ticks_in_seed_chunk)}, step.bytes);
        break;
      case Part::FailedTick:
        add(ChunkKind::FailedTick, step.bytes);
        break;
      default:
        add(ChunkKind::End, {});
    }
  }

  static const Buffer& honest_description() {
    static const Buffer bytes =
        encode_description(GameDescription::of(tomb::game(), small_stage()->tuning()));
    return bytes;
  }

  Buffer file = recording_header();

 private:
  void add(ChunkKind kind, Bytes payload) { put_chunk(file, file.size(), kind, payload); }

  void add_packed(ChunkKind kind, Buffer head, Bytes plain) {
    put_bytes(head, compressed(plain));
    add(kind, head);
  }

  void add_stage(Bytes description) {
    static const Buffer level = encode_level(small_stage()->level());
    flatbuffers::FlatBufferBuilder builder;
    const auto described = add_bytes(builder, description);
    const auto stage = recording_format::CreateStage(builder, described, add_bytes(builder, level));
    stage_offset_ = file.size();
    add(ChunkKind::Stage, finish_table(builder, stage));
  }

  void add_keyframe(Bytes world) {
    if (stage_offset_ == 0) add_stage(honest_description());
    flatbuffers::FlatBufferBuilder builder;
    const Bytes table = finish_table(builder, recording_format::CreateKeyframeDirect(
                                                  builder, stage_offset_, tick_, 0, true, "main", 1, 0, ""));
    Buffer head;
    put_number(head, table.size());
    put_bytes(head, table);
    add_packed(ChunkKind::Keyframe, std::move(head), world);
  }

  std::size_t stage_offset_ = 0;
  Tick tick_ = 0;
};

// Returns the ticks that were simulated exactly.
int read_every_way(const Buffer& file) {
  const Recording recording(std::string(reinterpret_cast<const char*>(file.data()), file.size()));
  Playback playback(tomb::game(), recording);
  int exact_ticks = 0;
  do {
    require(test::invalid_component(playback.world()).empty() || playback.exact(),
            "a component is out of its range");
    for (const WorldEvent& event : playback.events()) {
      require(
          playback.exact() || tomb::game().events().types.at(event.type).valid(event.payload.bytes.data()),
          "an event is out of its range");
    }
    exact_ticks += playback.exact() ? 1 : 0;
  } while (playback.advance());
  require(playback.tick() == playback.last_tick(), "it did not play to its end");
  playback.seek(playback.first_tick() + 1);
  verify_recording(tomb::game(), recording);
  require(resume_from(tomb::game(), recording).checkpoint.world.alive(world_entity),
          "it resumed with no world");
  return exact_ticks;
}

void play(const Script& script) {
  FileBuilder builder;
  for (const Step& step : script) builder.take(step);
  try {
    read_every_way(builder.file);
  } catch (const InputError& refusal) {
    require(*refusal.what() != '\0', "it was refused without a cause");
  }
}

class ScriptSink final : public RecordSink {
 public:
  explicit ScriptSink(Script& script) : script_(script) {}

  bool offer(Piece piece, Urgency /*urgency*/) override {
    if (const auto* ticks = std::get_if<TicksPiece>(&piece))
      script_.push_back(step_of(Part::Ticks, ticks->bytes));
    if (const auto* keyframe = std::get_if<KeyframePiece>(&piece))
      script_.push_back(step_of(Part::Keyframe, keyframe->bytes));
    return true;
  }

 private:
  Script& script_;
};

Script recorded_script(std::string_view mode) {
  Script script;
  const BotSupport no_bots;
  Room room(
      {.rotation = {{small_stage(), choose_mode(*small_stage(), mode)}},
       .endless = true,
       .startup = {.open_recording =
                       [&](const std::string& /*id*/) { return std::make_unique<ScriptSink>(script); }}},
      no_bots);
  const PlayerId player{1, 1};
  room.seat({player}, "Ada");
  room.enter(player);
  for (int tick = 0; tick < 4 * ticks_in_seed_chunk; ++tick) {
    if (tick > 0) room.submit({.target = room.entity_of(player), .payload = busy_input(tick)});
    room.tick();
  }
  room.stop_recording();
  return script;
}

std::vector<Script> seeds() {
  std::vector<Script> scripts;
  for (const char* mode : {"arena", "raid"}) {
    Script script = recorded_script(mode);
    FileBuilder builder;
    for (const Step& step : script) builder.take(step);
    require(read_every_way(builder.file) > 4 * ticks_in_seed_chunk, "a seed does not play exactly");
    scripts.push_back({step_of(Part::LooseBytes, Bytes(builder.file).subspan(recording_header_bytes))});
    scripts.push_back({script.back(), script[1], step_of(Part::End)});
    scripts.push_back({script.back(), step_of(Part::FailedTick, script[2].bytes)});
    scripts.push_back(script);
    script.insert(script.begin(),
                  step_of(Part::Description, decompressed(FileBuilder::honest_description())));
    scripts.push_back(script);
  }
  return scripts;
}

const Fuzzer fuzzer("recording", seeds, play);

}  // namespace
}  // namespace mastaba::fuzz::recordings
