#pragma once

#include <vector>

#include "client/sdl.hpp"

namespace mastaba {

// Keeps the pads open, since SDL reports only on those that are.
class Pads {
 public:
  Pads() { refresh(); }
  Pads(const Pads&) = delete;
  Pads& operator=(const Pads&) = delete;
  ~Pads() {
    open_.clear();
    if (started_) SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
  }

  // Call it when one was plugged in or out.
  void refresh() {
    // SDL counts how often a pad is open, so opening before closing leaves those that stay undisturbed.
    decltype(open_) present;
    for (int index = 0; index < SDL_NumJoysticks(); ++index)
      present.emplace_back(SDL_GameControllerOpen(index));
    open_ = std::move(present);
  }

 private:
  bool started_ = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
  std::vector<SdlPointer<SDL_GameController, SDL_GameControllerClose>>
      open_;  // null for a joystick that is no pad
};

}  // namespace mastaba
