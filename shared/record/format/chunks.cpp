#include "record/format/chunks.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <string_view>

namespace mastaba {
namespace {

constexpr std::string_view recording_magic = "MREC\r\n\x1a\n";
constexpr std::string_view chunk_mark = "mrc";
constexpr std::size_t chunk_head_bytes = 8;
constexpr std::size_t checksum_bytes = 4;

std::string_view as_text(Bytes bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }

// The offset is the seed, so a chunk that has moved does not pass.
std::uint32_t checksum_at(std::size_t offset, Bytes bytes) {
  return static_cast<std::uint32_t>(XXH3_64bits_withSeed(bytes.data(), bytes.size(), offset));
}

std::uint64_t checked_bytes_of(Bytes chunk) {
  return std::uint64_t{chunk_head_bytes} + ByteReader(chunk.subspan(4)).u32();
}

}  // namespace

Buffer recording_header(std::uint32_t version) {
  Buffer header;
  put_bytes(header, std::as_bytes(std::span(recording_magic)));
  put_u32(header, version);
  put_u32(header, checksum_at(0, header));
  return header;
}

bool check_recording_header(Bytes file) {
  const std::string_view start = as_text(file).substr(0, recording_magic.size());
  if (file.size() >= recording_header_bytes) {
    const std::uint32_t version = ByteReader(file.subspan(start.size())).u32();
    const Buffer expected = recording_header(version);
    if (std::ranges::equal(Bytes(expected).subspan(start.size()), file.subspan(start.size(), 8))) {
      if (version > recording_format_version) {
        throw UnfitRecording(
            fmt::format("it is in format version {}, and this program reads up to version {}: update it",
                        version, recording_format_version));
      }
      return start == recording_magic;
    }
  }
  if (!recording_magic.starts_with(start)) throw InputError("it is not a Mastaba recording or save");
  return false;
}

void put_chunk(Buffer& out, std::size_t offset, ChunkKind kind, Bytes payload) {
  const std::size_t start = out.size();
  put_bytes(out, std::as_bytes(std::span(chunk_mark)));
  out.push_back(static_cast<std::byte>(kind));
  put_u32(out, static_cast<std::uint32_t>(payload.size()));
  put_bytes(out, payload);
  put_u32(out, checksum_at(offset, Bytes(out).subspan(start)));
}

bool is_cut_short(Bytes file, std::size_t offset) {
  const Bytes rest = file.subspan(offset);
  return rest.size() < chunk_head_bytes ||
         (as_text(rest).starts_with(chunk_mark) && checked_bytes_of(rest) + checksum_bytes > rest.size());
}

std::optional<Chunk> chunk_at(Bytes file, std::size_t offset) {
  const Bytes rest = file.subspan(offset);
  if (!as_text(rest).starts_with(chunk_mark) || is_cut_short(file, offset)) return std::nullopt;
  const Bytes checked = rest.first(checked_bytes_of(rest));
  if (ByteReader(rest.subspan(checked.size())).u32() != checksum_at(offset, checked)) return std::nullopt;
  return Chunk{static_cast<ChunkKind>(checked[chunk_mark.size()]), checked.subspan(chunk_head_bytes),
               offset + checked.size() + checksum_bytes};
}

std::size_t next_chunk_mark(Bytes file, std::size_t offset) {
  return std::min(as_text(file).find(chunk_mark, offset + 1), file.size());
}

}  // namespace mastaba
