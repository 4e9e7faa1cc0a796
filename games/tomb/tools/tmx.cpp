#include "tomb/tools/tmx.hpp"

#include <fmt/format.h>
#include <sodium.h>
#include <zlib.h>

#include <map>
#include <stdexcept>

namespace tomb::arenas {
namespace {

constexpr int tile_px = 16;
constexpr std::string_view tileset_order = "#=^~";

std::string packed_tiles(const Drawing& drawing) {
  std::vector<Bytef> gids;
  for (const std::string& row : drawing) {
    for (const char tile : row) {
      const std::size_t found = tileset_order.find(tile);
      const auto gid = static_cast<Bytef>(found == std::string_view::npos ? 0 : found + 1);
      gids.insert(gids.end(), {gid, 0, 0, 0});
    }
  }
  uLongf size = compressBound(gids.size());
  std::vector<Bytef> packed(size);
  if (compress2(packed.data(), &size, gids.data(), gids.size(), Z_BEST_COMPRESSION) != Z_OK) {
    throw std::runtime_error("zlib could not compress the tiles");
  }
  std::vector<char> text(sodium_base64_encoded_len(size, sodium_base64_VARIANT_ORIGINAL));
  return sodium_bin2base64(text.data(), text.size(), packed.data(), size, sodium_base64_VARIANT_ORIGINAL);
}

std::vector<std::string> object_lines(const Drawing& drawing) {
  const std::map<char, std::string_view> classes{{'S', "spawn"}, {'F', "flower"}, {'A', "ankh"}};
  std::vector<std::string> lines;
  for (std::size_t row = 0; row < drawing.size(); ++row) {
    for (std::size_t column = 0; column < drawing[row].size(); ++column) {
      const auto found = classes.find(drawing[row][column]);
      if (found == classes.end()) continue;
      lines.push_back(fmt::format(R"(  <object id="{}" type="{}" x="{}" y="{}"><point/></object>)",
                                  lines.size() + 1, found->second, column * tile_px + tile_px / 2,
                                  (row + 1) * tile_px));
    }
  }
  return lines;
}

}  // namespace

std::string to_tmx(const Drawing& drawing) {
  const std::vector<std::string> objects = object_lines(drawing);
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<!-- Written by tomb-arenas. To change it, change games/tomb/tools/layout.cpp. -->
<map version="1.8" orientation="orthogonal" renderorder="right-down" width="{0}" height="{1}"
     tilewidth="{2}" tileheight="{2}" infinite="0" nextlayerid="3" nextobjectid="{3}">
 <properties>
  <property name="mode" value="arena"/>
 </properties>
 <tileset firstgid="1" source="tomb.tsx"/>
 <layer id="1" name="terrain" width="{0}" height="{1}">
  <data encoding="base64" compression="zlib">{4}</data>
 </layer>
 <objectgroup id="2" name="objects">
{5}
 </objectgroup>
</map>
)",
                     drawing.front().size(), drawing.size(), tile_px, objects.size() + 1,
                     packed_tiles(drawing), fmt::join(objects, "\n"));
}

}  // namespace tomb::arenas
