#pragma once

#include <deque>
#include <memory>
#include <optional>

#include "net/secure/secure_transport.hpp"
#include "net/session/connection.hpp"
#include "net/session/replica.hpp"
#include "net/session/session.hpp"

namespace mastaba {

// The handshake and its outcome. ClientSession only hands on to this and to the Replica.
class ClientSession::Impl final : private ServerConnection::Listener {
 public:
  Impl(const Game& game, SecureClient& transport, const Address& server, SessionOptions options);

  void update(Time now, const SampleInput& sample_input);
  void leave();
  bool send(const WorldCommand& command);
  bool say(std::string_view text);
  bool follow(EntityId player);
  void want_full_leaderboard(bool wanted);

  bool has_world() const { return replica && replica->has_world(); }

  SessionStatus status;
  SessionStats stats;
  EventQueue events;
  Leaderboard leaderboard;
  std::deque<ChatLine> chat;
  std::shared_ptr<const Stage> stage;
  std::unique_ptr<Replica> replica;
  const WorldState no_world;

 private:
  struct PassingRefusal {
    SessionFailure failure = SessionFailure::None;  // should the session stop waiting
    std::string text;
    Time received_at{};
  };

  void on_connected() override;
  void on_message(Bytes message) override;
  void on_malformed() override { ++stats.decode_errors; }
  std::size_t max_incoming_bytes() const override;

  template <class Table>
  bool open_and_take(Bytes message, std::uint32_t max_tables = 2);
  bool take(const wire::Farewell& farewell);
  bool take(const wire::Welcome& welcome);
  bool take(const wire::LevelData& level);
  bool take(const wire::Snapshot& snapshot);
  bool take(const wire::Events& sent);
  bool take(const wire::Leaders& leaders);
  bool take(const wire::OwnStanding& own);
  bool take(const wire::Said& said);

  void play(Time now, const SampleInput& sample_input);
  void enter_level(std::shared_ptr<const Stage> loaded);
  void send_leaders_request();
  void report(Time now);
  void report_first_join(Time now);
  std::string why_reconnecting() const;
  void end(SessionStatus last);
  void fail(SessionFailure failure, std::string message);
  void abandon_world(SessionFailure failure, std::string message);
  bool ended() const { return status.state == SessionState::Failed || status.state == SessionState::Left; }
  Time patience() const;

  const Game& game_;
  SessionOptions options_;
  SecureClient& transport_;
  ServerConnection connection_;
  MessageWriter writer_;
  std::optional<Time> started_at_;
  Time now_{};
  std::optional<Time> late_hello_until_;
  std::optional<PassingRefusal> refusal_;
  bool ever_connected_ = false;
  bool ever_welcomed_ = false;
  bool ever_played_ = false;
  bool welcomed_ = false;  // on the present connection
  bool resuming_ = false;
  bool server_shut_down_ = false;
  bool wants_full_leaderboard_ = false;
  Replica::Terms terms_;
  std::optional<LevelHash> downloading_;
};

}  // namespace mastaba
