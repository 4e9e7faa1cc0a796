#include "record/file_encoder.hpp"

#include <zstd.h>

#include <stdexcept>

#include "codec/game_description.hpp"
#include "level/codec.hpp"
#include "record/format/chunks.hpp"
#include "record/format/group_table.hpp"
#include "record/recorder.hpp"
#include "recording_generated.h"
#include "schemas/tables.hpp"
#include "sim/invariant.hpp"

namespace mastaba {
namespace {

// Only a large level needs a larger buffer, and only once, so a larger one is freed.
constexpr std::size_t max_kept_output_bytes = std::size_t{1} << 20;

class MemorySink final : public RecordSink {
 public:
  explicit MemorySink(Buffer& file) : file_(file) {}
  ~MemorySink() override {
    if (encoder_.file_bytes() > 0) put_bytes(file_, encoder_.end());
  }

  bool offer(Piece piece, Urgency /*urgency*/) override {
    put_bytes(file_, encoder_.add(piece));
    return true;
  }

 private:
  Buffer& file_;
  FileEncoder encoder_;
};

}  // namespace

void FileEncoder::begin_stream() {
  if (stream_) {
    ZSTD_CCtx_reset(stream_.get(), ZSTD_reset_session_only);
    return;
  }
  stream_ = {ZSTD_createCCtx(), ZSTD_freeCCtx};
  if (!stream_) throw std::bad_alloc();
  // The tables are small, since each room has a stream of its own.
  ZSTD_CCtx_setParameter(stream_.get(), ZSTD_c_compressionLevel, 1);
  ZSTD_CCtx_setParameter(stream_.get(), ZSTD_c_windowLog, compression_window_log2);
  ZSTD_CCtx_setParameter(stream_.get(), ZSTD_c_hashLog, 12);
}

Bytes FileEncoder::add(const Piece& piece) {
  begin_output();
  std::visit([this](const auto& known) { encode(known); }, piece);
  return out_;
}

Bytes FileEncoder::end() {
  begin_output();
  put_chunk(out_, file_bytes(), ChunkKind::End, {});
  return out_;
}

void FileEncoder::free_memory() {
  earlier_bytes_ += out_.size();
  out_ = Buffer();
  payload_ = Buffer();
  stream_.reset();
}

void FileEncoder::begin_output() {
  earlier_bytes_ += out_.size();
  out_.clear();
  if (out_.capacity() > max_kept_output_bytes) out_.shrink_to_fit();
  payload_.clear();
  if (earlier_bytes_ == 0) out_ = recording_header();
}

std::size_t FileEncoder::offset_of(const std::shared_ptr<const Stage>& stage) {
  const auto [known, is_new] = stage_offsets_.try_emplace(stage, file_bytes());
  if (!is_new) return known->second;
  flatbuffers::FlatBufferBuilder builder;
  const auto description =
      add_bytes(builder, encode_description(GameDescription::of(stage->game(), stage->tuning())));
  const auto table =
      recording_format::CreateStage(builder, description, add_bytes(builder, encode_level(stage->level())));
  put_chunk(out_, file_bytes(), ChunkKind::Stage, finish_table(builder, table));
  stage_bytes_ += file_bytes() - known->second;
  return known->second;
}

void FileEncoder::encode(const KeyframePiece& keyframe) {
  const RoomNote& room = keyframe.room;
  std::vector<std::uint64_t> former_players;
  for (const PlayerId& id : room.former_players)
    former_players.insert(former_players.end(), {id.high, id.low});
  flatbuffers::FlatBufferBuilder builder;
  const auto group = add_group(builder, room.group);
  const Bytes head = finish_table(
      builder, recording_format::CreateKeyframeDirect(
                   builder, offset_of(keyframe.stage), keyframe.tick, keyframe.hash, keyframe.continues,
                   room.name.c_str(), room.epoch, room.round, room.loaded_save.c_str(), room.from_save,
                   room.loaded_save_hash, former_players.empty() ? nullptr : &former_players,
                   room.match.id.empty() ? nullptr : room.match.id.c_str(), room.match.first_tick,
                   room.match.began.count, room.match.came_finished, group));
  put_number(payload_, head.size());
  put_bytes(payload_, head);
  begin_stream();
  compress_into_payload(keyframe.bytes);
  put_chunk(out_, file_bytes(), ChunkKind::Keyframe, payload_);
}

void FileEncoder::encode(const TicksPiece& ticks) {
  invariant(stream_ != nullptr, "a keyframe comes before the ticks that are compressed against it");
  put_number(payload_, ticks.count);
  compress_into_payload(ticks.bytes);
  put_chunk(out_, file_bytes(), ChunkKind::Ticks, payload_);
}

void FileEncoder::encode(const FailedTickPiece& tick) {
  put_chunk(out_, file_bytes(), ChunkKind::FailedTick, tick.bytes);
}

// The stream is flushed, so that the file can be read up to any chunk.
void FileEncoder::compress_into_payload(Bytes bytes) {
  ZSTD_inBuffer in{bytes.data(), bytes.size(), 0};
  for (std::size_t left = 1; left > 0;) {
    const std::size_t start = payload_.size();
    payload_.resize(start + ZSTD_compressBound(in.size - in.pos) + left);
    ZSTD_outBuffer out{payload_.data(), payload_.size(), start};
    left = ZSTD_compressStream2(stream_.get(), &out, &in, ZSTD_e_flush);
    if (ZSTD_isError(left) != 0) throw std::runtime_error(ZSTD_getErrorName(left));
    payload_.resize(out.pos);
  }
}

std::unique_ptr<RecordSink> record_in_memory(Buffer& file) { return std::make_unique<MemorySink>(file); }

Buffer encode_save(const Checkpoint& checkpoint) {
  Buffer file;
  Recorder(checkpoint.world.game(), record_in_memory(file))
      .begin(checkpoint.stage, checkpoint.world, checkpoint.room);
  return file;
}

}  // namespace mastaba
