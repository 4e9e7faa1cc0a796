#pragma once

#include <string>

namespace mastaba::test {

// The text of a Tiled map for Tomb: a spawn on the level's lower edge. Its width tells its versions apart.
inline std::string yard_map(int width_tiles, const std::string& objects = {}, const std::string& head = {}) {
  return R"(<map orientation="orthogonal" height="12" tilewidth="16" tileheight="16" width=")" +
         std::to_string(width_tiles) + "\">" + head +
         R"(<objectgroup><object id="1" type="spawn" x="40" y="192"/>)" + objects + "</objectgroup></map>";
}

}  // namespace mastaba::test
