#include "level/tiled/cells.hpp"

#include <fmt/core.h>
#include <sodium.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <limits>

namespace mastaba::tiled {
namespace {

using Bytes = std::vector<unsigned char>;

constexpr std::size_t bytes_per_cell = 4;

[[noreturn]] void fail_too_many(const Element& holder, std::size_t count) {
  holder.fail(
      fmt::format("the tile data holds more than the {} cells that its width and height call for", count));
}

std::vector<Cell> from_elements(const Element& holder, std::size_t count) {
  std::vector<Cell> cells;
  holder.each("tile", [&](const Element& tile) {
    if (cells.size() == count) fail_too_many(holder, count);
    cells.push_back(read_gid(tile));
  });
  return cells;
}

std::vector<Cell> from_csv(const Element& holder, std::size_t count) {
  const std::string csv = holder.content();
  std::vector<Cell> cells;
  cells.reserve(std::min(count, csv.size()));
  for (std::string_view rest = trimmed(csv); !rest.empty();) {
    if (cells.size() == count) fail_too_many(holder, count);
    const std::size_t comma = rest.find(',');
    const std::string_view field = trimmed(rest.substr(0, comma));
    const std::optional<std::uint32_t> gid = parse_number<std::uint32_t>(field);
    if (!gid) {
      holder.fail(fmt::format("cell {} of the tile data is {}, which is not a tile number", cells.size() + 1,
                              excerpt(field)));
    }
    cells.push_back(cell_from_gid(*gid));
    rest.remove_prefix(comma == std::string_view::npos ? rest.size() : comma + 1);
  }
  return cells;
}

Bytes unbase64(const Element& holder) {
  const std::string text = holder.content();
  Bytes bytes(text.size() + 1);  // libsodium takes no null pointer
  std::size_t size = 0;
  if (sodium_base642bin(bytes.data(), bytes.size(), text.data(), text.size(), " \t\r\n", &size, nullptr,
                        sodium_base64_VARIANT_ORIGINAL) != 0) {
    holder.fail("the tile data is not valid base64");
  }
  bytes.resize(size);
  return bytes;
}

// Both unpackers allocate only what the cells need, which stops a decompression bomb.
Bytes unpack_zlib_or_gzip(const Element& holder, Bytes packed, std::size_t count) {
  constexpr int either_header = MAX_WBITS + 32;
  Bytes bytes(count * bytes_per_cell + 1);
  z_stream stream{.next_in = packed.data(),
                  .avail_in = static_cast<uInt>(packed.size()),
                  .next_out = bytes.data(),
                  .avail_out = static_cast<uInt>(bytes.size())};
  if (inflateInit2(&stream, either_header) != Z_OK) throw std::bad_alloc();
  const int status = inflate(&stream, Z_FINISH);
  inflateEnd(&stream);
  if (stream.avail_out == 0) fail_too_many(holder, count);
  if (status != Z_STREAM_END || stream.avail_in != 0)
    holder.fail("the compressed tile data is cut off or damaged");
  bytes.resize(stream.total_out);
  return bytes;
}

Bytes unpack_zstd(const Element& holder, const Bytes& packed, std::size_t count) {
  Bytes bytes(count * bytes_per_cell);
  const std::size_t size = ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size());
  if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) fail_too_many(holder, count);
  if (ZSTD_isError(size) != 0) holder.fail("the compressed tile data is cut off or damaged");
  bytes.resize(size);
  return bytes;
}

std::vector<Cell> from_base64(const Element& holder, std::string_view compression, std::size_t count) {
  Bytes bytes = unbase64(holder);
  if (compression == "zlib" || compression == "gzip") {
    bytes = unpack_zlib_or_gzip(holder, std::move(bytes), count);
  } else if (compression == "zstd") {
    bytes = unpack_zstd(holder, bytes, count);
  } else if (!compression.empty()) {
    holder.fail(fmt::format("unknown compression {}; Tiled writes zlib, gzip or zstd", excerpt(compression)));
  }
  if (bytes.size() > count * bytes_per_cell) fail_too_many(holder, count);

  std::vector<Cell> cells(bytes.size() / bytes_per_cell);
  const unsigned char* next = bytes.data();
  for (Cell& cell : cells) {
    cell = cell_from_gid(next[0] | next[1] << 8U | next[2] << 16U | std::uint32_t{next[3]} << 24U);
    next += bytes_per_cell;
  }
  return cells;
}

}  // namespace

Cell cell_from_gid(std::uint32_t gid) {
  const std::uint32_t number = Cell{gid}.gid();
  return {number == 0 ? 0 : number | (gid & (Cell::flip_x | Cell::flip_y | Cell::flip_diagonal))};
}

Cell read_gid(const Element& element) {
  return cell_from_gid(element.whole<std::uint32_t>("gid", 0, std::numeric_limits<std::uint32_t>::max(), 0));
}

std::vector<Cell> decode_cells(const Element& data, const Element& holder, std::size_t count) {
  const std::string_view encoding = data.text("encoding");
  std::vector<Cell> cells;
  if (encoding.empty()) {
    cells = from_elements(holder, count);
  } else if (encoding == "csv") {
    cells = from_csv(holder, count);
  } else if (encoding == "base64") {
    cells = from_base64(holder, data.text("compression"), count);
  } else {
    data.fail(fmt::format("unknown encoding {}; Tiled writes csv or base64", excerpt(encoding)));
  }
  if (cells.size() < count) {
    holder.fail(fmt::format("the tile data holds {} cells, but its width and height call for {}",
                            cells.size(), count));
  }
  return cells;
}

}  // namespace mastaba::tiled
