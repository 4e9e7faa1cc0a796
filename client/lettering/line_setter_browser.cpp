// The browser shapes and draws the letters, with every font that it has.

#include "client/lettering/line_setter.hpp"
#include "platform/page.hpp"

namespace mastaba {
namespace {

class PageSetter final : public LineSetter {
 public:
  int width_px(std::string_view line, int size_px) override {
    return std::stoi(page::call("line_width", line, size_px));
  }
  int line_height_px(int size_px) override { return std::stoi(page::call("line_height", "", size_px)); }

  void draw(std::string_view line, int size_px, SDL_Surface& page, int left_x, int top_y) override {
    const int width = width_px(line, size_px);
    if (width == 0) return;
    std::string pixels = page::call("line_pixels", line, size_px, width);
    const int height = static_cast<int>(pixels.size()) / 4 / width;
    const Surface letters(made(SDL_CreateRGBSurfaceWithFormatFrom(pixels.data(), width, height, 32, 4 * width,
                                                                  SDL_PIXELFORMAT_RGBA32),
                               "set text"));
    SDL_Rect place{left_x, top_y, 0, 0};
    SDL_BlitSurface(letters.get(), nullptr, &page, &place);
  }
};

}  // namespace

std::unique_ptr<LineSetter> make_line_setter() { return std::make_unique<PageSetter>(); }

}  // namespace mastaba
