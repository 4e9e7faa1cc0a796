#pragma once

#include <string_view>

namespace mastaba {

// A file that mastaba_embed (cmake/Embed.cmake) compiled into the program.
struct EmbeddedFile {
  std::string_view name;  // without folders, as in "arena.tmx"
  std::string_view bytes;
};

}  // namespace mastaba
