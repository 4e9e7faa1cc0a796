#pragma once

#include <unordered_map>

#include "client/sdl.hpp"
#include "mastaba/client/sprites.hpp"

namespace mastaba {

// Pictures at the size that they have in the window, so that drawing one is a plain copy. That is also the
// one thing that SDL's software renderer does quickly.
class PictureCache {
 public:
  // Past either limit, it drops the pictures that the last frame did not draw, or all if that is not enough.
  static constexpr std::size_t max_pictures = 32'768;
  static constexpr std::size_t max_windowfuls = 16;  // of pixels

  struct Key {
    std::uint64_t content = 0;
    Point size;  // in the window

    friend bool operator==(const Key&, const Key&) = default;
  };
  struct Picture {
    Texture texture;  // null if there is nothing to see
    bool opaque = false;
    std::uint64_t drawn_in_frame = 0;
  };

  explicit PictureCache(SDL_Renderer& renderer) : renderer_(&renderer) {}

  void begin_frame(Point window_size);
  // Calls `paint` for a picture that it lacks. The result is good until the next call.
  const Picture& get(const Key& key, const auto& paint) {
    const auto found = pictures_.find(key);
    if (found == pictures_.end()) return add(key, paint());
    found->second.drawn_in_frame = frame_;
    return found->second;
  }

 private:
  struct KeyHash {
    std::size_t operator()(const Key& key) const {
      return picture_id({static_cast<std::int64_t>(key.content), key.size.x, key.size.y});
    }
  };

  bool is_fuller_than(double share) const;
  void make_room();
  const Picture& add(const Key& key, const Sprite& sprite);

  SDL_Renderer* renderer_;
  std::unordered_map<Key, Picture, KeyHash> pictures_;
  Point window_size_;
  std::size_t pixel_count_ = 0;
  std::uint64_t frame_ = 0;
};

}  // namespace mastaba
