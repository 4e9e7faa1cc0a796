#pragma once

#include "client/input/controls.hpp"
#include "mastaba/client/canvas.hpp"
#include "net/session/session.hpp"

namespace mastaba {

// What the client draws over any game's HUD: a vote, a voted pause, a place in the queue and a bad
// connection.
class RoomSigns {
 public:
  static constexpr Time bad_round_trip = std::chrono::milliseconds{250};
  static constexpr double bad_loss = 0.1;

  void update(const SessionStats& stats, Time now);
  // The session must have a world.
  void draw(Canvas& canvas, const ClientSession& session, const Controls& controls) const;

 private:
  Time counted_at_{};
  std::uint64_t snapshots_ = 0;
  std::uint64_t lost_snapshots_ = 0;
  bool is_bad_ = false;
};

}  // namespace mastaba
