#pragma once

#include <SDL_gamecontroller.h>

#include <vector>

namespace mastaba {

// Keeps the pads open, since SDL reports only on those that are.
class Pads {
 public:
  Pads();
  Pads(const Pads&) = delete;
  Pads& operator=(const Pads&) = delete;
  ~Pads();

  // Call it when one was plugged in or out.
  void refresh();

 private:
  bool started_;
  std::vector<SDL_GameController*> open_;
};

}  // namespace mastaba
