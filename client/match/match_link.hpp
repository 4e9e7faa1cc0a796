#pragma once

#include <memory>
#include <optional>

#include "client/match/destination.hpp"
#include "client/system/client_system.hpp"
#include "net/session/session.hpp"

namespace mastaba {

// Which match to be in.
struct MatchPlan {
  std::optional<OwnServerOptions> hosted;  // a server to start; all else about the server then comes from it
  Destination destination;
  std::optional<Address> address;  // looked up, unless it is known already
  std::optional<Key> new_key;      // the server must have it, and it then replaces the pinned key
  bool spectate = false;
  bool queues = false;  // a spectator waits for a place
  std::string password;
  std::string token;
  std::optional<std::string> map_to_open;  // the room is a new, private one
};

// The player's secret, which is made on first use. Throws InputError if its file cannot be read or written.
Key player_secret(ClientSystem& system);

// Clears away the unfinished settings, keys and levels of a client that was killed.
void remove_leftover_files(ClientSystem& system);

// One try at a match: it starts the server or looks it up, and then holds the session. It never blocks, and
// reports every failure through status().
class MatchLink {
 public:
  enum class State : std::uint8_t {
    StartingHost,
    LookingUp,
    Joining,        // the server is there, and the next update opens a session
    InSession,      // status() is the session's
    AwaitingCause,  // the user's own server has sent everyone away, and has yet to say why
    SentAway,       // it has not said why in time, so status() is the session's again
    SetupFailed,    // the server could not be found or started, or a file could not be read
    HostFailed,     // the user's own server ran, and then failed
  };

  MatchLink(const Game& game, ClientSystem& system, MatchPlan plan, std::string name,
            std::shared_ptr<const LinkConditions> conditions);
  MatchLink(const MatchLink&) = delete;
  MatchLink& operator=(const MatchLink&) = delete;
  // Gives up the player's place.
  ~MatchLink();

  void update(Time now, const ClientSession::SampleInput& sample_input);
  // Starts another session on the same server.
  void rejoin(bool spectate);

  State state() const { return state_; }
  const SessionStatus& status() const {
    return state_ == State::InSession || state_ == State::SentAway ? session_->status() : own_status_;
  }
  bool failed() const { return status().state == SessionState::Failed; }
  bool failed_outside_session() const { return state_ == State::SetupFailed || state_ == State::HostFailed; }
  bool is_in_page() const { return system_.page() != nullptr; }
  bool in_play() const { return status().state == SessionState::Playing && session_->has_world(); }

  // Null until the server is there.
  ClientSession* session() { return session_.get(); }
  // There must be a session.
  const Transport& transport() const { return *transport_; }
  // Null for another's server.
  OwnServer* host() { return host_.get(); }
  // The others who play or watch on the user's own server.
  std::size_t guests() const;
  // There is one for a named room on another's server, once its key is trusted.
  std::optional<std::string> invitation() const;
  // The server's key, if it was refused only because another was pinned on an earlier visit.
  std::optional<Key> changed_key() const;

 private:
  enum class KeyCheck : std::uint8_t { NotTrusted, Trusted, Changed };

  void check_host();
  void look_up();
  void open_session();
  void await_cause(Time now);
  std::optional<std::string> objection_to(const Key& key);

  const Game& game_;
  ClientSystem& system_;
  MatchPlan plan_;
  std::string name_;
  std::shared_ptr<const LinkConditions> conditions_;
  State state_;
  SessionStatus own_status_;
  Time cause_deadline_{};  // while AwaitingCause
  KeyCheck key_check_ = KeyCheck::NotTrusted;
  Key server_key_{};  // the one that was checked
  std::optional<AddressLookup> lookup_;
  std::unique_ptr<OwnServer> host_;
  std::unique_ptr<Transport> transport_;
  std::unique_ptr<ClientSession> session_;
};

}  // namespace mastaba
