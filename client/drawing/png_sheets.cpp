#include <fmt/core.h>
#include <png.h>

#include <algorithm>
#include <csetjmp>
#include <functional>

#include "mastaba/client/png.hpp"
#include "sim/input_error.hpp"

namespace mastaba::png {
namespace {

[[noreturn]] void refuse_image(std::string_view file, std::string_view cause) {
  throw InputError(fmt::format("{}: {}", file, cause));
}

// SDL_image garbles a grey image that has a transparent shade, and some releases of libpng's simplified
// interface mix up the rows of an interlaced one with 16 bits.
class PngDecoder {
 public:
  explicit PngDecoder(const EmbeddedFile& file) : name_(file.name), unread_(file.bytes) {
    png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, [](png_structp, png_const_charp) {});
    info_ = png_create_info_struct(png_);
    png_set_read_fn(png_, this, read);
  }
  PngDecoder(const PngDecoder&) = delete;
  PngDecoder& operator=(const PngDecoder&) = delete;
  ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

  Sprite decode() {
    if (info_ == nullptr) throw std::bad_alloc();
    guarded([&] { png_read_info(png_, info_); });
    const Point size{static_cast<int>(png_get_image_width(png_, info_)),
                     static_cast<int>(png_get_image_height(png_, info_))};
    if (std::max(size.x, size.y) > max_side_px) {
      refuse_image(name_, fmt::format("it measures {} x {} pixels; the limit is {} each way", size.x, size.y,
                                      max_side_px));
    }
    Sprite sprite = Sprite::blank(size);
    std::vector<png_bytep> rows(size.y);
    for (int y = 0; y < size.y; ++y) rows[y] = reinterpret_cast<png_bytep>(&sprite.at({0, y}));
    guarded([&] {
      png_set_expand(png_);
      png_set_scale_16(png_);
      png_set_gray_to_rgb(png_);
      png_set_add_alpha(png_, 0xFF, PNG_FILLER_AFTER);
      png_set_interlace_handling(png_);
      png_read_update_info(png_, info_);
      if (png_get_rowbytes(png_, info_) != size.x * sizeof(Colour)) png_error(png_, "unknown layout");
      png_read_image(png_, rows.data());
    });
    return sprite;
  }

 private:
  // An error in libpng jumps back here, so `calls` must make nothing that has a destructor.
  void guarded(const std::function<void()>& calls) {
    if (setjmp(png_jmpbuf(png_)) != 0) refuse_image(name_, "it is damaged or is no PNG (" + error_ + ")");
    calls();
  }

  static void fail(png_structp png, png_const_charp message) {
    static_cast<PngDecoder*>(png_get_error_ptr(png))->error_ = message;
    png_longjmp(png, 1);
  }

  static void read(png_structp png, png_bytep into, std::size_t bytes) {
    std::string_view& unread = static_cast<PngDecoder*>(png_get_io_ptr(png))->unread_;
    if (bytes > unread.size()) png_error(png, "it is cut short");
    unread.copy(reinterpret_cast<char*>(into), bytes);
    unread.remove_prefix(bytes);
  }

  std::string_view name_;
  std::string_view unread_;
  std::string error_;
  png_structp png_ = nullptr;
  png_infop info_ = nullptr;
};

Sprite decode_png(std::span<const EmbeddedFile> files, std::string_view name) {
  const auto file = std::ranges::find(files, name, &EmbeddedFile::name);
  if (file == files.end())
    refuse_image(name, "there is no such file. List it under ASSETS, and name it here without folders");
  return PngDecoder(*file).decode();
}

Sprite decode_layers(std::span<const EmbeddedFile> files, const Sheet& sheet) {
  Sprite image = decode_png(files, sheet.file);
  if (sheet.dyed.empty()) return image;
  Sprite dyed = decode_png(files, sheet.dyed);
  if (dyed.size != image.size) {
    refuse_image(sheet.dyed, fmt::format("a dyed layer must measure {} x {} pixels, as {} does", image.size.x,
                                         image.size.y, sheet.file));
  }
  image.dyed = std::move(dyed.pixels);
  return image;
}

std::vector<Colour> cropped(const std::vector<Colour>& layer, int layer_width, const Rect& area) {
  std::vector<Colour> pixels;
  if (layer.empty()) return pixels;
  for (int y = area.y; y < area.bottom(); ++y) {
    const auto row = layer.begin() + std::ptrdiff_t{y} * layer_width + area.x;
    pixels.insert(pixels.end(), row, row + area.width);
  }
  return pixels;
}

Sprite cut_into_frames(const Sprite& image, const Sheet& sheet) {
  const Point size = sheet.frame_size == Point{} ? image.size : sheet.frame_size;
  if (size.x <= 0 || size.y <= 0 || image.size.x % size.x != 0 || image.size.y % size.y != 0) {
    refuse_image(sheet.file, fmt::format("its {} x {} pixels do not divide into frames of {} x {}",
                                         image.size.x, image.size.y, size.x, size.y));
  }
  const int columns = image.size.x / size.x;
  const int cells = columns * (image.size.y / size.y);
  const int count = sheet.frame_count == 0 ? cells : sheet.frame_count;
  if (count < 0 || count > cells)
    refuse_image(sheet.file, fmt::format("it has room for {} frames, and not for {}", cells, count));
  if (count > max_frames)
    refuse_image(sheet.file, fmt::format("it has {} frames; the limit is {}", count, max_frames));
  const auto frame = [&](int number) {
    const Rect area{number % columns * size.x, number / columns * size.y, size.x, size.y};
    return Sprite{size, cropped(image.pixels, image.size.x, area), cropped(image.dyed, image.size.x, area)};
  };
  Sprite sprite = frame(0);
  for (int number = 1; number < count; ++number) sprite.later_frames.push_back(frame(number));
  return sprite;
}

}  // namespace

Sprites read_sheets(std::span<const EmbeddedFile> files, const std::vector<Sheet>& sheets) {
  Sprites sprites;
  for (const Sheet& sheet : sheets) {
    const std::string name(sheet.file.substr(0, sheet.file.rfind('.')));
    if (sprites.contains(name)) refuse_image(sheet.file, "a second sprite is named " + name);
    sprites.emplace(name, cut_into_frames(decode_layers(files, sheet), sheet));
  }
  return sprites;
}

}  // namespace mastaba::png
