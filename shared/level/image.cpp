#include "level/image.hpp"

#include <fmt/core.h>
#include <sodium.h>

#include "level/limits.hpp"
#include "sim/input_error.hpp"
#include "text/numbers.hpp"

namespace mastaba {
namespace {

constexpr std::string_view png_url_start = "data:image/png;";
constexpr std::string_view clear_colour_key = "trans=";
constexpr std::string_view base64_mark = "base64,";
constexpr std::string_view png_header_start{"\x89PNG\r\n\x1A\n\0\0\0\rIHDR", 16};

bool try_remove_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

std::size_t big_endian(std::string_view bytes) {
  std::size_t value = 0;
  for (const char byte : bytes) value = value << 8 | static_cast<unsigned char>(byte);
  return value;
}

}  // namespace

std::optional<std::uint32_t> parse_rgb(std::string_view text) {
  try_remove_prefix(text, "#");
  return text.size() == 6 ? parse_number<std::uint32_t>(text, 16) : std::nullopt;
}

std::optional<LevelImage> LevelImage::from_url(std::string_view url) {
  if (!try_remove_prefix(url, png_url_start)) return std::nullopt;
  LevelImage image;
  if (try_remove_prefix(url, clear_colour_key)) {
    image.clear_rgb = parse_rgb(url.substr(0, url.find(';')));
    url.remove_prefix(url.find(';') + 1);
  }
  if (!try_remove_prefix(url, base64_mark)) return std::nullopt;
  image.png.resize(url.size());
  std::size_t size = 0;
  if (sodium_base642bin(reinterpret_cast<unsigned char*>(image.png.data()), image.png.size(), url.data(),
                        url.size(), nullptr, &size, nullptr, sodium_base64_VARIANT_ORIGINAL) != 0) {
    return std::nullopt;
  }
  image.png.resize(size);
  return image;
}

std::string LevelImage::url() const {
  std::string letters(sodium_base64_encoded_len(png.size(), sodium_base64_VARIANT_ORIGINAL), '\0');
  sodium_bin2base64(letters.data(), letters.size(), reinterpret_cast<const unsigned char*>(png.data()),
                    png.size(), sodium_base64_VARIANT_ORIGINAL);
  letters.pop_back();
  const std::string clear = clear_rgb ? fmt::format("{}{:06x};", clear_colour_key, *clear_rgb) : "";
  return fmt::format("{}{}{}{}", png_url_start, clear, base64_mark, letters);
}

std::size_t LevelImage::pixel_count() const {
  std::string_view header = png;
  if (!try_remove_prefix(header, png_header_start) || header.size() < 8)
    throw InputError("it is not a PNG file");
  const std::size_t width = big_endian(header.substr(0, 4));
  const std::size_t height = big_endian(header.substr(4, 4));
  if (width > level_limits::image_side_px || height > level_limits::image_side_px) {
    throw InputError(fmt::format("it measures {} x {} pixels; the limit is {} each way", width, height,
                                 level_limits::image_side_px));
  }
  return width * height;
}

}  // namespace mastaba
