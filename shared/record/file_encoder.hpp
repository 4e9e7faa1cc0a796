#pragma once

#include <map>
#include <memory>

#include "record/pieces.hpp"

struct ZSTD_CCtx_s;

namespace mastaba {

// Turns pieces into the bytes of one file. The first piece must be a keyframe.
class FileEncoder {
 public:
  // Each returns what to append to the file, good until the next call.
  Bytes add(const Piece& piece);
  // The file is whole after this. It may still go on, with a keyframe.
  Bytes end();
  // Frees the compressor and the buffers. Only a keyframe can follow.
  void free_memory();

  std::size_t file_bytes() const { return earlier_bytes_ + out_.size(); }
  // How much of that is levels and descriptions of the game.
  std::size_t stage_bytes() const { return stage_bytes_; }

 private:
  void begin_output();
  void begin_stream();
  void encode(const KeyframePiece& keyframe);
  void encode(const TicksPiece& ticks);
  void encode(const FailedTickPiece& tick);
  std::size_t offset_of(const std::shared_ptr<const Stage>& stage);
  void compress_into_payload(Bytes bytes);

  std::unique_ptr<ZSTD_CCtx_s, std::size_t (*)(ZSTD_CCtx_s*)> stream_{nullptr, nullptr};
  std::map<std::weak_ptr<const Stage>, std::size_t, std::owner_less<>> stage_offsets_;
  std::size_t stage_bytes_ = 0;
  std::size_t earlier_bytes_ = 0;
  Buffer out_;
  Buffer payload_;
};

// The sink appends a whole recording to `file`, which must outlive it, or nothing if it is offered nothing.
std::unique_ptr<RecordSink> record_in_memory(Buffer& file);

// A save is a recording of one keyframe.
Buffer encode_save(const Checkpoint& checkpoint);

}  // namespace mastaba
