#pragma once

#include <memory>
#include <optional>

#include "client/lobby/local_host.hpp"
#include "client/match/destination.hpp"
#include "net/session/session.hpp"
#include "net/transport/link_conditions.hpp"

namespace mastaba {

// Which match to be in.
struct MatchPlan {
  std::optional<LocalHostOptions> hosted;  // a server to start; all else about the server then comes from it
  Destination destination;
  std::optional<Address> address;  // looked up, unless it is known already
  std::optional<Key> new_key;      // the server must have it, and it then replaces the key that was noted
  bool spectate = false;
  std::string password;
  std::string token;
  std::optional<std::string> map_to_open;  // the room is a new, private one
};

// Where the client's own servers keep their data. Throws InputError if the user has no home.
std::filesystem::path hosting_folder();

// Clears away the unfinished settings, keys and levels of a client that was killed.
void remove_leftover_files();

// One try at a match: it starts the server or looks it up, and then holds the session. It never blocks, and
// leaves all failures to status().
class MatchLink {
 public:
  MatchLink(const Game& game, const BotSupport& bots, MatchPlan plan, std::string name,
            std::shared_ptr<const LinkConditions> conditions);
  MatchLink(const MatchLink&) = delete;
  MatchLink& operator=(const MatchLink&) = delete;
  // Gives up the player's place.
  ~MatchLink();

  void update(Time now, const ClientSession::SampleInput& sample_input);

  // Starts another session on the same server.
  void rejoin();

  const SessionStatus& status() const {
    return failed_early() || awaits_cause_ || !session_ ? own_status_ : session_->status();
  }
  // The user's own server has sent everyone away, and has yet to say why.
  bool awaits_cause() const { return awaits_cause_; }
  // The failure is not the session's: the server could not be found or run, or a file not be read.
  bool failed_early() const { return own_status_.state == SessionState::Failed; }
  bool in_play() const { return status().state == SessionState::Playing && session_->has_world(); }
  // Null until the server is there.
  ClientSession* session() { return session_.get(); }
  // Needs a session.
  const Transport& transport() const { return *transport_; }
  // For a room that was named, on another's server, once it is in play.
  std::optional<std::string> invitation() const;
  // Null for another's server.
  LocalHost* host() { return host_.get(); }
  // Whether the user's own server got as far as running.
  bool has_hosted() const { return has_hosted_; }
  // The others who play or watch on the user's own server.
  std::size_t guests() const;
  // The server's key, if it was refused only because another was noted on an earlier visit.
  const std::optional<Key>& changed_key() const { return changed_key_; }

 private:
  void advance();
  void wait_for_cause(Time now);
  std::optional<std::string> objection_to(const Key& key);
  void connect(const Address& server);

  const Game& game_;
  const BotSupport& bots_;
  MatchPlan plan_;
  std::string name_;
  std::shared_ptr<const LinkConditions> conditions_;
  SessionStatus own_status_;
  bool has_hosted_ = false;
  bool awaits_cause_ = false;
  std::optional<Time> sent_away_at_;
  std::optional<Key> server_key_;
  std::optional<Key> changed_key_;
  std::optional<AddressLookup> lookup_;
  std::unique_ptr<LocalHost> host_;
  std::unique_ptr<Transport> transport_;
  std::unique_ptr<ClientSession> session_;
};

}  // namespace mastaba
