#include "record/segment_reader.hpp"

#include <zstd.h>

#include "record/format/chunks.hpp"
#include "record/format/message_codec.hpp"

namespace mastaba {

SegmentReader::SegmentReader(const Recording& recording, const Segment& segment, const GameDescription& game)
    : file_(recording.file()),
      segment_(segment),
      game_(game),
      stream_(ZSTD_createDCtx(), ZSTD_freeDCtx),
      next_offset_(segment.ticks_offset),
      tick_{.tick = segment.first_tick},
      world_(game.components) {
  if (!stream_) throw std::bad_alloc();
  ZSTD_DCtx_setParameter(stream_.get(), ZSTD_d_windowLogMax, compression_window_log2);
  unpack(segment.packed_world);
  world_.read_changes(in_, Scope::Whole);
}

bool SegmentReader::next() {
  if (tick_.tick == segment_.last_tick) return false;
  if (ticks_left_in_chunk_ == 0) {
    const Chunk chunk = chunk_at(file_, next_offset_).value();  // the recording has scanned it
    next_offset_ = chunk.end;
    ByteReader payload(chunk.payload);
    ticks_left_in_chunk_ = payload.number();
    unpack(payload.rest());
  }
  --ticks_left_in_chunk_;
  ++tick_.tick;
  read_commands(in_, game_.commands, tick_.commands);
  read_events(in_, game_.events, tick_.events);
  tick_.hash = in_.u32();
  tick_.has_frame = in_.number_below(2) == 1;
  if (tick_.has_frame) world_.read_changes(in_, Scope::Track);
  return true;
}

void SegmentReader::unpack(Bytes packed) {
  ZSTD_inBuffer in{packed.data(), packed.size(), 0};
  ZSTD_outBuffer out{unpacked_.data(), unpacked_.size(), 0};
  do {
    if (out.pos == out.size) {
      expect_well_formed(out.size < max_unpacked_bytes);
      unpacked_.resize(std::max<std::size_t>(2 * out.size, 4096));
      out = {unpacked_.data(), unpacked_.size(), out.pos};
    }
    const std::size_t result = ZSTD_decompressStream(stream_.get(), &out, &in);
    expect_well_formed(ZSTD_isError(result) == 0);
  } while (in.pos < in.size || out.pos == out.size);
  in_ = ByteReader(Bytes(unpacked_).first(out.pos));
}

}  // namespace mastaba
