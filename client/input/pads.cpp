#include "client/input/pads.hpp"

#include <SDL.h>

#include <utility>

namespace mastaba {

Pads::Pads() : started_(SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0) { refresh(); }

Pads::~Pads() {
  for (SDL_GameController* pad : open_) SDL_GameControllerClose(pad);
  if (started_) SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

void Pads::refresh() {
  // SDL counts how often a pad is open, so opening before closing leaves those that stay undisturbed.
  const auto before = std::exchange(open_, {});
  for (int index = 0; index < SDL_NumJoysticks(); ++index) {
    if (SDL_GameController* pad = SDL_GameControllerOpen(index)) open_.push_back(pad);
  }
  for (SDL_GameController* pad : before) SDL_GameControllerClose(pad);
}

}  // namespace mastaba
