#pragma once

#include <map>
#include <string>
#include <string_view>
#include <tuple>

#include "client/lettering/typesetter.hpp"
#include "client/sdl.hpp"
#include "mastaba/client/shapes.hpp"
#include "mastaba/sim/bounded.hpp"

namespace mastaba {

// White pictures of UTF-8 text. Sizes here are in the window's own pixels.
class TextCache {
 public:
  static constexpr std::size_t max_pictures = 1024;   // past this, it starts afresh
  static constexpr std::size_t max_text_bytes = 512;  // the rest is not drawn

  struct Picture {
    Texture texture;  // null if there is nothing to see
    Point size;
  };

  explicit TextCache(SDL_Renderer& renderer) : renderer_(&renderer) {}

  // Breaks it into centred lines at `wrap_px`, unless that is zero. Good until the next call.
  const Picture& picture(std::string_view text, int size_px, int wrap_px) {
    const std::tuple key(size_px, wrap_px, std::string(utf8_prefix(text, max_text_bytes)));
    if (const auto known = pictures_.find(key); known != pictures_.end()) return known->second;
    if (pictures_.size() >= max_pictures) clear();

    const Surface surface = typesetter_.set(std::get<std::string>(key), size_px, wrap_px);
    Picture& picture = pictures_[key];
    if (surface) {
      picture.texture.reset(SDL_CreateTextureFromSurface(renderer_, surface.get()));
      picture.size = {surface->w, surface->h};
    }
    return picture;
  }

  void clear() { pictures_.clear(); }

 private:
  SDL_Renderer* renderer_;
  Typesetter typesetter_;
  std::map<std::tuple<int, int, std::string>, Picture> pictures_;
};

}  // namespace mastaba
