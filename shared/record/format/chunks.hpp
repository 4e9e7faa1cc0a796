#pragma once

#include <cstdint>
#include <optional>

#include "record/format/bytes.hpp"

// The frame of a recording: a header, then checksummed chunks. See docs/file-formats.md.

namespace mastaba {

constexpr std::uint32_t recording_format_version = 1;
constexpr std::size_t recording_header_bytes = 16;
// The most that a keyframe, or one chunk of ticks, unpacks to.
constexpr std::size_t max_unpacked_bytes = std::size_t{64} << 20;
constexpr int compression_window_log2 = 16;

enum class ChunkKind : char { Stage = 'S', Keyframe = 'K', Ticks = 'T', FailedTick = 'F', End = 'E' };

struct Chunk {
  ChunkKind kind{};
  Bytes payload;
  std::size_t end = 0;  // the offset after it
};

Buffer recording_header(std::uint32_t version = recording_format_version);
// False if it is cut short or damaged. Throws InputError for another kind of file, or a newer version.
bool check_recording_header(Bytes file);

// `offset` is where in the file the chunk will lie.
void put_chunk(Buffer& out, std::size_t offset, ChunkKind kind, Bytes payload);
// Nothing unless a whole and sound chunk starts there.
std::optional<Chunk> chunk_at(Bytes file, std::size_t offset);
// Whether the file ends within the chunk that starts there, as it does when its writer died.
bool is_cut_short(Bytes file, std::size_t offset);
// The first place after `offset` at which a chunk might start, or the file's size.
std::size_t next_chunk_mark(Bytes file, std::size_t offset);

}  // namespace mastaba
