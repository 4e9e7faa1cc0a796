#pragma once

#include <functional>
#include <map>
#include <vector>

#include "mastaba/sim/world.hpp"
#include "server/access/person.hpp"
#include "server/access/player_names.hpp"

namespace mastaba {

struct Seat {
  enum class Presence : std::uint8_t { Loading, Playing, Dropped };

  Person person;
  PlayerName name;
  EntityId entity;
  Presence presence = Presence::Loading;
  Tick dropped_at = 0;
  bool awaited = false;       // the resumed world is held for it
  bool kept_by_save = false;  // its player has not been in this room, and may never come
};

// Who has a place in a room, and the commands that bring its world into line with that.
class Seats {
 public:
  static constexpr Tick resume_ticks = Tick{60} * ticks_per_second;

  // A resumed world is held until its players are back, but no longer than this once someone plays.
  static constexpr Tick max_wait_for_others_ticks = Tick{3} * ticks_per_second;

  // Null if that player has no seat.
  const Seat* find(PlayerId id) const;
  auto begin() const { return seats_.begin(); }
  auto end() const { return seats_.end(); }
  std::size_t size() const { return seats_.size(); }
  int kept_by_save() const;
  bool anyone_plays() const;
  // The room's bots claim their names here too.
  PlayerNames& names() { return names_; }

  // A player takes a place, or its old one back. Returns its name in this room.
  PlayerName take(const Person& person, std::string_view typed_name);
  void enter(PlayerId id);
  void drop(PlayerId id, Tick now);
  void vacate(PlayerId id, const WorldState& world, std::vector<WorldCommand>& commands);

  // Frees seats that a save keeps for absent players, for as long as there are more seats than `most`.
  void shed_unclaimed(int most, const WorldState& world, std::vector<WorldCommand>& commands);

  // The world's players get seats. Of the others, those who are connected stay.
  void adopt(const WorldState& world, bool from_save);
  // Everyone has to enter a new world, also those who were carried over into it.
  void begin_match(const WorldState& world);

  // Call before each step. The commands follow from how the seats and the world differ, so no order of
  // joins, drops and quits within a tick can strand anyone.
  // `may_join` is asked before the Join of a player who is not in the world, and again in each tick until it
  // agrees.
  void match_world(const WorldState& world, std::vector<WorldCommand>& commands,
                   const std::function<bool(PlayerId)>& may_join);
  // Call once before each step, since it counts the wait. Whether the world must stand still for someone.
  bool wait_for_returning_players();
  bool awaits_anyone() const;
  // Call after each step, to learn the entities of those who have joined.
  void find_entities(const WorldState& world);
  // The accounts whose players have left the world since the last call.
  std::vector<PlayerId> take_leavers() { return std::exchange(leavers_, {}); }

 private:
  using ById = std::map<PlayerId, Seat>;

  ById::iterator vacate(ById::iterator seat, const WorldState& world, std::vector<WorldCommand>& commands);

  PlayerNames names_;
  ById seats_;
  std::vector<PlayerId> leavers_;
  Tick others_waited_ticks_ = 0;
  bool have_changed_ = true;
  bool someone_joins_ = false;
};

}  // namespace mastaba
