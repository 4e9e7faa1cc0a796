#include "tomb/rules/enemies/enemy.hpp"

// Declares the archetype that the enemy's own file defines, so that it needs no header.
#define TOMB_ENEMY(name)         \
  [] {                           \
    extern const Archetype name; \
    return &(name);              \
  }()

namespace tomb::enemies {

std::vector<const Archetype*> all() {
  return {
      TOMB_ENEMY(jellyfish),
      TOMB_ENEMY(guard),
      TOMB_ENEMY(scarab),
  };
}

}  // namespace tomb::enemies
