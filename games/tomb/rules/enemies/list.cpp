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
//   3. Draw its sprites in client/art/enemies.txt. In client/figures/enemies.cpp, write a function
//      for its pose and add it to enemy_looks. Each state needs pictures of its own, at least two.
//   4. Add its class to maps/tomb.tiled-project, with each tunable field and its default. Copy the guard's.
//   5. Add it to the table of enemies in the manual's maps.md.
// Tests fail until steps 3 and 4 are done. A new enemy changes no existing match, so rules_revision stays.
std::vector<const Archetype*> all() {
  return {
      TOMB_ENEMY(jellyfish),
      TOMB_ENEMY(guard),
      TOMB_ENEMY(scarab),
  };
}

}  // namespace tomb::enemies
