#pragma once

#include <span>

#include "server/room/room_options.hpp"

namespace mastaba {

// Decides which round a room plays next. It keeps the room's place in the note, so that recordings have it.
class Rotation {
 public:
  enum class Next : std::uint8_t { FollowingRound, SameRound, FirstRound };

  // Both are the room's own, and must outlive it.
  Rotation(const RoomOptions& options, RoomNote& note) : options_(options), note_(note) {}

  // Those of the room's options, or else the one round of the save that the room stays on.
  std::span<const Round> rounds() const;
  std::optional<std::uint32_t> place_of(const Round& round) const;
  std::uint32_t next_place(const Round& present) const;

  // Call when a match of that round has begun. A round that has no place leaves the room where it was.
  void move_to(const Round& round, std::optional<std::uint32_t> place);
  // Call when the room has taken the match and the note of a checkpoint.
  void resume(const Round& present);
  // Call just before the room's options are replaced with these.
  void reconfigure(const RoomOptions& options);

  Next next = Next::FollowingRound;

 private:
  const RoomOptions& options_;
  RoomNote& note_;
  std::optional<Round> saved_round_;  // played in place of the options' rounds, where those name no map
};

}  // namespace mastaba
