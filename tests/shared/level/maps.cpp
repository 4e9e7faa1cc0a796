#include "tests/shared/level/maps.hpp"

#include <fmt/core.h>
#include <sodium.h>
#include <zlib.h>
#include <zstd.h>

#include <fstream>

#include "sim/input_error.hpp"

namespace mastaba::test {

std::string tmx(std::string_view body, std::string_view attributes) {
  return fmt::format(
      R"(<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16" {}>)"
      "\n{}\n</map>\n",
      attributes, body);
}

std::string tmj(std::string_view members) {
  return fmt::format(R"({{"orientation":"orthogonal","width":2,"height":2,"tilewidth":16,"tileheight":16,)"
                     "\n{}\n}}\n",
                     members);
}

std::string csv_layer(std::string_view cells, std::string_view attributes) {
  return fmt::format(R"(<layer width="2" height="2" {}><data encoding="csv">{}</data></layer>)", attributes,
                     cells);
}

std::string base64_layer(std::string_view bytes, std::string_view compression) {
  return fmt::format(
      R"(<layer width="2" height="2"><data encoding="base64" compression="{}">{}</data></layer>)",
      compression, "\n  " + to_base64(bytes) + "\r\n\t");
}

std::string object_layer(std::string_view objects) {
  return fmt::format("<objectgroup>{}</objectgroup>", objects);
}

std::string repeated(std::string_view text, std::size_t times) {
  std::string all;
  for (std::size_t count = 0; count < times; ++count) all += text;
  return all;
}

std::string little_endian(const std::vector<std::uint32_t>& gids) {
  std::string bytes;
  for (const std::uint32_t gid : gids) {
    for (const unsigned shift : {0U, 8U, 16U, 24U}) bytes += static_cast<char>(gid >> shift);
  }
  return bytes;
}

std::string compressed(const std::string& bytes, std::string_view compression) {
  if (compression.empty()) return bytes;
  std::string packed(ZSTD_compressBound(bytes.size()) + 64, '\0');
  if (compression == "zstd") {
    packed.resize(ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), 1));
    return packed;
  }
  std::string input = bytes;
  z_stream stream{.next_in = reinterpret_cast<Bytef*>(input.data()),
                  .avail_in = static_cast<uInt>(input.size()),
                  .next_out = reinterpret_cast<Bytef*>(packed.data()),
                  .avail_out = static_cast<uInt>(packed.size())};
  deflateInit2(&stream, 1, Z_DEFLATED, MAX_WBITS + (compression == "gzip" ? 16 : 0), 8, Z_DEFAULT_STRATEGY);
  EXPECT_EQ(deflate(&stream, Z_FINISH), Z_STREAM_END);
  deflateEnd(&stream);
  packed.resize(stream.total_out);
  return packed;
}

std::string to_base64(std::string_view bytes) {
  std::string text(sodium_base64_encoded_len(bytes.size(), sodium_base64_VARIANT_ORIGINAL), '\0');
  sodium_bin2base64(text.data(), text.size(), reinterpret_cast<const unsigned char*>(bytes.data()),
                    bytes.size(), sodium_base64_VARIANT_ORIGINAL);
  text.pop_back();
  return text;
}

std::vector<std::uint32_t> bits_of(const TileLayer& layer) {
  std::vector<std::uint32_t> bits;
  bits.reserve(layer.cells.size());
  for (const Cell cell : layer.cells) bits.push_back(cell.bits);
  return bits;
}

testing::AssertionResult refuses(const std::function<void()>& action, std::string_view words) {
  try {
    action();
  } catch (const InputError& error) {
    if (std::string_view(error.what()).find(words) != std::string_view::npos)
      return testing::AssertionSuccess();
    return testing::AssertionFailure() << "refused, but with: " << error.what();
  }
  return testing::AssertionFailure() << "accepted";
}

std::filesystem::path MapFolder::write(const std::filesystem::path& name, std::string_view bytes) const {
  std::filesystem::path path = folder_ / name;
  std::filesystem::create_directories(path.parent_path());
  std::ofstream(path, std::ios::binary) << bytes;
  return path;
}

}  // namespace mastaba::test
