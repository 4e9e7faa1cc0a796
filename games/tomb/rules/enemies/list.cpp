#include "tomb/rules/enemies/enemy.hpp"

// Declares the archetype that the enemy's own file defines, so that it needs no header.
#define TOMB_ENEMY(name)         \
  [] {                           \
    extern const Archetype name; \
    return &(name);              \
  }()

namespace tomb::enemies {

// To add an enemy (paths are in games/tomb/):
//   1. Write its archetype in a new file beside this one. scarab.cpp is the simplest to copy.
//   2. Add a line for it to this list.
//   3. Draw its sprites in client/art/enemies.txt, and add it to enemy_looks in client/figures/enemies.cpp.
//   4. Add its class to maps/tomb.tiled-project, so that map makers can place it.
std::vector<const Archetype*> all() {
  return {
      TOMB_ENEMY(jellyfish),
      TOMB_ENEMY(guard),
      TOMB_ENEMY(scarab),
  };
}

}  // namespace tomb::enemies
