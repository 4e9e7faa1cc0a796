#pragma once

#include "net/secure/secure_transport.hpp"
#include "net/session/connection.hpp"
#include "net/session/session.hpp"

namespace mastaba {

// Replaces control characters. A server's words end up in a terminal, which must not take them for commands.
std::string printable(std::string_view text);

// Gets a session admitted, and again whenever it loses its server. It decides the session's status.
class SessionHandshake {
 public:
  // How far the client has come since its last welcome.
  enum class Loading : std::uint8_t { Downloading, AwaitingSnapshot, Done };

  SessionHandshake(const Game& game, const SessionOptions& options, const SecureClient& transport,
                   ServerConnection& connection, SessionStats& stats)
      : game_(game), options_(options), transport_(transport), connection_(connection), stats_(stats) {}

  // Call on each new connection.
  void send_hello(Time now);
  void receive(const wire::Farewell& farewell, Time now);
  void receive(const wire::Welcome& welcome, const ServerRules& rules);
  // Nothing if this client cannot, or must not, go there.
  std::optional<Address> address_of(const wire::Place& place) const;
  // Call after the messages of an update. It gives up or connects again, if that is due.
  void update(Time now, Loading loading);
  // Closes the connection for good.
  void end(SessionStatus last);
  void fail(SessionFailure failure, std::string message) {
    end({.state = SessionState::Failed, .message = std::move(message), .failure = failure});
  }

  const SessionStatus& status() const { return status_; }
  bool ended() const { return status_.state == SessionState::Failed || status_.state == SessionState::Left; }
  bool welcomed() const { return phase_ != Phase::AwaitingWelcome; }

 private:
  // On the present connection. Resuming is being welcomed back to an entity, until the first snapshot.
  enum class Phase : std::uint8_t { AwaitingWelcome, Resuming, Welcomed };
  // The furthest that the session has come on any connection.
  enum class Milestone : std::uint8_t { None, Connected, Welcomed, Played };
  // Why the client is not in a room.
  struct WaitReason {
    enum class Kind : std::uint8_t { Silence, Refusal, Shutdown };

    Kind kind = Kind::Silence;
    std::string text = "the server does not answer";
    SessionFailure failure = SessionFailure::NoAnswer;  // should the session stop waiting
    Time since{};
  };

  bool may_pass(wire::Reason reason) const;
  void follow(const wire::Place* place, Time now);
  Time silence_timeout(Loading loading) const;
  void update_first_join(Time now);
  void update_status(Time now, Loading loading);

  const Game& game_;
  const SessionOptions& options_;
  const SecureClient& transport_;
  ServerConnection& connection_;
  SessionStats& stats_;
  SessionStatus status_;
  Phase phase_ = Phase::AwaitingWelcome;
  Milestone furthest_ = Milestone::None;
  WaitReason wait_reason_;
  int redirections_ = 0;                 // since the last welcome
  std::string rules_warning_;            // empty if the server has this program's rules
  Time started_at_ = Time::max();        // the time of the first update
  Time late_hello_until_ = Time::min();  // until then, a Hello on an abandoned connection may still arrive
};

}  // namespace mastaba
