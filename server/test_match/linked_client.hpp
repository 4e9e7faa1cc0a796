#pragma once

#include "net/session/session.hpp"
#include "net/session/snap_meter.hpp"
#include "server/test_match/event_log.hpp"
#include "server/test_match/match_host.hpp"

namespace mastaba::test_match {

// A real session, driven as the window drives it, which keeps what a test may ask about.
class LinkedClient final : public TestClient {
 public:
  static constexpr std::size_t max_chat_lines = 10'000;

  LinkedClient(const Game& game, Participant& player, std::unique_ptr<Transport> transport,
               const Address& server);

  // Throws if the session or the player's brain fails.
  void run_frame(Time now, Tick server_tick);
  void clear_events();
  ClientSession& session() { return session_; }

  bool playing() const override { return session_.status().state == SessionState::Playing; }
  const WorldState& received_world() const override { return session_.received_world(); }
  const WorldState& world() const override { return session_.world(); }
  const WorldState& drawn_world() const override { return *drawn_; }
  std::span<const LoggedEvent> all_events() const override { return events_.all(); }
  const std::vector<TestChatLine>& chat() const override { return chat_; }
  TestFigures figures() const override;

 private:
  Payload sample_input();
  void take_chat();

  Participant& player_;
  std::unique_ptr<Transport> transport_;
  ClientSession session_;
  const WorldState* drawn_;
  EventLog events_;
  std::vector<TestChatLine> chat_;
  std::uint64_t frames_ = 0;
  SnapMeter snap_meter_;
};

}  // namespace mastaba::test_match
