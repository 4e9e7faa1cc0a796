#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "mastaba/sim/spatial_grid.hpp"
#include "mastaba/sim/stage.hpp"

// The one definition of what a player may see.

namespace mastaba {

// The view reaches this far beyond the screen on each side, so that an entity arrives before it is drawn.
constexpr Fixed view_margin_px = 64;

struct Viewer {
  EntityId player;         // none for a spectator
  EntityId focus;          // whom the view is centred on; without it, only what reaches everyone is seen
  bool spectates = false;  // the visibility rule hides nothing from a spectator

  static constexpr Viewer of(EntityId player) { return {player, player}; }
};

// How well a viewer sees an entity.
enum class Detail : std::uint8_t {
  Rough,  // components that everyone sees, rounded to their precision
  Exact,  // what the viewer predicts: also those that an owner sees, and nothing rounded
};

struct Sighting {
  EntityId entity;
  Detail detail = Detail::Rough;
  bool with_team_components = false;  // it has some, and the viewer may see them
};

// Tells what each of any number of viewers sees of one world at one tick.
class ViewIndex {
 public:
  explicit ViewIndex(const Game& game) : game_(&game) {}

  // Call after each step. The world must not change or move while it is being asked about. A game's
  // visibility rule needs the stage.
  void rebuild(const WorldState& world, const Stage* stage = nullptr);

  // By rising index. A child is seen with its parent, and a parent with its children, unless the reach of
  // either forbids it. Good until the next call.
  std::span<const Sighting> visible(const Viewer& viewer);
  // The region in which entities and cosmetic events count as nearby. Empty without a focus.
  Box region(const Viewer& viewer) const;

  // Makes `view` hold exactly what the viewer may see. Reuses its memory.
  void fill(const Viewer& viewer, WorldState& view);

 private:
  struct Node {
    EntityId entity;
    EntityId owner;
    std::uint16_t next_in_family = 0;  // a ring of all entities under one root
    std::uint16_t next_owned = 0;      // from a player through what it owns; zero ends it
    Reach reach = Reach::Server;
    bool predicted = false;
    bool shared = false;
  };

  void keep_secrets(const Viewer& viewer);

  void mark_family(std::uint16_t member, EntityId player);

  const Game* game_;
  const WorldState* world_ = nullptr;
  const Stage* stage_ = nullptr;
  bool has_team_secrets_ = false;  // whether an entity has Reach::Team
  std::vector<Node> nodes_;
  std::vector<std::uint16_t> everywhere_;
  std::vector<SpatialGrid::Item> items_;
  SpatialGrid grid_;
  std::vector<std::uint64_t> marked_;  // a bit for each entity
  std::vector<Sighting> sightings_;
};

// Lets a range-based for loop visit the columns of a mask, lowest first.
struct ColumnsIn {
  ComponentMask left = 0;

  ColumnsIn begin() const { return *this; }
  ColumnsIn end() const { return {}; }
  int operator*() const { return std::countr_zero(left); }
  void operator++() { left &= left - 1; }
  bool operator==(const ColumnsIn&) const = default;
};

// The last of its parents, or itself if it has none.
EntityId root_of(const WorldState& world, EntityId entity);
// The components that are seen at this detail, by the entity's own team.
ComponentMask components_seen(std::span<const Description> components, Detail detail);
// Puts the entity into `view` with those of its components that are in `seen`, rounded if it is seen roughly.
void copy_entity(const WorldState& world, Sighting sighting, ComponentMask seen, WorldState& view);

}  // namespace mastaba
