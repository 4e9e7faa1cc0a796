#include "level/tiled/images.hpp"

#include <fmt/format.h>

#include "sim/input_error.hpp"

namespace mastaba::tiled {

void ImageCarrier::carry(std::string& path, std::optional<std::uint32_t> clear_rgb) {
  if (path.empty()) return;
  try {
    const LevelImage image{files_.read_beside_map(path, bytes_), clear_rgb};
    pixels_.spend(image.pixel_count());
    std::string url = image.url();
    text_bytes_.spend(url.size());
    path = std::move(url);
  } catch (const InputError& error) {
    ++left_out_;
    if (warn_ && left_out_ <= max_named)
      warn_(fmt::format("the image {:?} will not be drawn: {}", path, error.what()));
  }
}

void ImageCarrier::report_the_rest() const {
  if (warn_ && left_out_ > max_named) warn_(fmt::format("{} images in all will not be drawn", left_out_));
}

}  // namespace mastaba::tiled
