#include "mastaba/client/sprites.hpp"

#include <fmt/core.h>

#include <iterator>
#include <sstream>

#include "client/asset_lines.hpp"
#include "level/image.hpp"
#include "sim/input_error.hpp"

namespace mastaba {
namespace {

constexpr char clear_letter = '.';

struct Ink {
  Colour colour;
  bool dyed = false;
};

struct LetterGrid {
  std::string place;  // for messages
  std::string name;
  char outline = clear_letter;
  std::vector<std::string> rows;

  char at(int x, int y) const {
    return y >= 0 && y < std::ssize(rows) && x >= 0 && x < std::ssize(rows[y]) ? rows[y][x] : clear_letter;
  }
  char outlined_at(int x, int y) const {
    if (at(x, y) != clear_letter) return at(x, y);
    const bool beside = at(x - 1, y) != clear_letter || at(x + 1, y) != clear_letter ||
                        at(x, y - 1) != clear_letter || at(x, y + 1) != clear_letter;
    return beside ? outline : clear_letter;
  }
};

struct Sheet {
  std::map<char, Ink> inks{{clear_letter, {Colour::clear()}}};
  std::vector<std::vector<LetterGrid>> animations;
};

void add_row(const std::string& line, const std::string& place, std::vector<LetterGrid>& frames) {
  std::istringstream words(line);
  const std::vector<std::string> rows(std::istream_iterator<std::string>(words), {});
  if (frames.front().rows.empty()) frames.resize(rows.size(), LetterGrid(frames.front()));
  if (rows.size() != frames.size())
    throw InputError(fmt::format("{}: the row should have {} frames", place, frames.size()));
  for (std::size_t frame = 0; frame < rows.size(); ++frame) {
    frames[frame].rows.push_back(rows[frame]);
    const std::size_t width = frames.front().rows.front().size();
    if (rows[frame].size() != width)
      throw InputError(fmt::format("{}: the row should have {} letters", place, width));
  }
}

void read_sheet_line(const std::string& line, const std::string& place, Sheet& sheet) {
  std::istringstream words(line);
  std::string first;
  words >> first;
  if (first == "colour" || first == "dye") {
    std::string letter;
    std::string digits;
    words >> letter >> digits;
    const std::optional<std::uint32_t> rgb = parse_rgb(digits);
    if (letter.size() != 1 || !rgb) throw InputError(place + ": expected a letter and RRGGBB");
    sheet.inks[letter.front()] = {Colour::hex(*rgb), first == "dye"};
  } else if (first == "sprite") {
    LetterGrid& grid = sheet.animations.emplace_back(1).front();
    grid.place = place;
    words >> grid.name >> grid.outline;
    if (grid.name.empty()) throw InputError(place + ": the sprite has no name");
  } else {
    if (sheet.animations.empty()) throw InputError(place + ": a row comes before any sprite");
    add_row(line, place, sheet.animations.back());
  }
}

Sprite paint_grid(const LetterGrid& grid, const std::map<char, Ink>& inks) {
  if (grid.rows.empty()) throw InputError(grid.place + ": the sprite has no rows");
  const int border = grid.outline == clear_letter ? 0 : 1;
  Sprite sprite;
  sprite.size = {static_cast<int>(grid.rows.front().size()) + 2 * border,
                 static_cast<int>(grid.rows.size()) + 2 * border};
  bool any_dyed = false;
  for (int y = 0; y < sprite.size.y; ++y) {
    for (int x = 0; x < sprite.size.x; ++x) {
      const char letter = grid.outlined_at(x - border, y - border);
      const auto ink = inks.find(letter);
      if (ink == inks.end()) throw InputError(fmt::format("{}: '{}' is no colour", grid.place, letter));
      sprite.pixels.push_back(ink->second.colour);
      sprite.dyed.push_back(ink->second.dyed ? ink->second.colour : Colour::clear());
      any_dyed = any_dyed || ink->second.dyed;
    }
  }
  if (!any_dyed) sprite.dyed.clear();
  return sprite;
}

}  // namespace

Sprites read_sprites(std::span<const EmbeddedFile> files) {
  Sheet sheet;
  each_asset_line(
      files, [&](const std::string& line, const std::string& place) { read_sheet_line(line, place, sheet); });
  Sprites sprites;
  for (const std::vector<LetterGrid>& frames : sheet.animations) {
    const LetterGrid& grid = frames.front();
    Sprite sprite = paint_grid(grid, sheet.inks);
    for (const LetterGrid& later : std::span(frames).subspan(1))
      sprite.later_frames.push_back(paint_grid(later, sheet.inks));
    if (sprites.contains(grid.name)) throw InputError(grid.place + ": a second sprite is named " + grid.name);
    sprites.emplace(grid.name, std::move(sprite));
  }
  return sprites;
}

}  // namespace mastaba
