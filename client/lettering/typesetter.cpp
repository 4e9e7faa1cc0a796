#include "client/lettering/typesetter.hpp"

#include <algorithm>
#include <span>

#include "client/lettering/text_lines.hpp"
#include "mastaba/sim/embedded_file.hpp"

namespace mastaba {

std::span<const EmbeddedFile> font_files();

std::string_view built_in_font() { return font_files().front().bytes; }

Surface Typesetter::set(std::string_view text, int size_px, int wrap_px) {
  const auto width_px = [&](std::string_view line) { return lines_->width_px(line, size_px); };
  const std::vector<std::string_view> lines =
      wrap_px > 0 ? text_lines(text, [&](std::string_view line) { return width_px(line) <= wrap_px; })
                  : std::vector{text};
  int widest_px = 0;
  for (const std::string_view line : lines) widest_px = std::max(widest_px, width_px(line));
  if (widest_px == 0) return nullptr;

  const int line_px = lines_->line_height_px(size_px);
  Surface page(made(SDL_CreateRGBSurfaceWithFormat(0, widest_px, line_px * static_cast<int>(lines.size()), 32,
                                                   SDL_PIXELFORMAT_ARGB8888),
                    "set text"));
  SDL_FillRect(page.get(), nullptr, 0x00FF'FFFF);
  int top_y = 0;
  for (const std::string_view line : lines) {
    lines_->draw(line, size_px, *page, (widest_px - width_px(line)) / 2, top_y);
    top_y += line_px;
  }
  return page;
}

}  // namespace mastaba
