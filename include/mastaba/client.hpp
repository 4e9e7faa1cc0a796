#pragma once

// All that a game's window needs.

#include <SDL_mouse.h>

#include "mastaba/client/level_art.hpp"
#include "mastaba/client/png.hpp"
#include "mastaba/client/presenter.hpp"
#include "mastaba/client/tile_painter.hpp"
#include "mastaba/programs.hpp"
