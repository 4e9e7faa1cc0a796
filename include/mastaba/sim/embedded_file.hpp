#pragma once

#include <string_view>

namespace mastaba {

// A file that mastaba_embed (cmake/Embed.cmake) compiled into the program.
struct EmbeddedFile {
  std::string_view name;  // without folders, as in "arena.tmx"
  std::string_view bytes;
};

// "arena" for "arena.tmx". Empty for a file that is no map, such as a tileset.
constexpr std::string_view map_name(const EmbeddedFile& file) {
  const bool is_map = file.name.ends_with(".tmx") || file.name.ends_with(".tmj");
  return file.name.substr(0, is_map ? file.name.size() - 4 : 0);
}

}  // namespace mastaba
