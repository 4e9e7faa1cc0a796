#pragma once

#include <vector>

#include "mastaba/client/presenter.hpp"
#include "net/session/session.hpp"

namespace mastaba {

// Where a MatchViewer gets a match from: a server or a recording.
class ViewerFeed {
 public:
  virtual ~ViewerFeed() = default;

  // The match's part of a scene. The viewer adds the events, the view and the user's choices.
  virtual Scene scene(Time now) = 0;
  // Appends the events since the last call.
  virtual void take_events(std::vector<WorldEvent>& events) = 0;
  virtual void take_spawn_outcomes(std::vector<SpawnOutcome>& /*outcomes*/) {}
  virtual const Leaderboard& leaderboard() const = 0;
  virtual EntityId focus() const = 0;
  // Asks for the focus to move to one of the leaderboard's players, which may take a round trip.
  virtual void follow(EntityId player) = 0;
};

class SessionFeed final : public ViewerFeed {
 public:
  explicit SessionFeed(ClientSession& session) : session_(session) {}

  // The session must have a world.
  Scene scene(Time now) override {
    return {.stage = session_.stage(),
            .world = session_.drawn_world(now),
            .leaderboard = session_.leaderboard(),
            .play_ticks = std::bind_front(&ClientSession::drawn_play_ticks, &session_),
            .self = session_.self(),
            .focus = session_.focus(),
            .seconds = std::chrono::duration<double>(now).count()};
  }
  void take_events(std::vector<WorldEvent>& events) override { session_.take_events(events); }
  void take_spawn_outcomes(std::vector<SpawnOutcome>& outcomes) override {
    session_.take_spawn_outcomes(outcomes);
  }
  const Leaderboard& leaderboard() const override { return session_.leaderboard(); }
  EntityId focus() const override { return session_.focus(); }
  void follow(EntityId player) override { session_.follow(player); }

 private:
  ClientSession& session_;
};

}  // namespace mastaba
