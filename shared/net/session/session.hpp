#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "mastaba/sim/leaderboard.hpp"
#include "mastaba/sim/stage.hpp"
#include "mastaba/sim/world.hpp"
#include "net/protocol/chat_line.hpp"
#include "net/protocol/constants.hpp"
#include "net/protocol/invitation.hpp"
#include "net/protocol/ranking.hpp"
#include "net/protocol/server_place.hpp"
#include "net/secure/keys.hpp"
#include "net/session/room/session_chat.hpp"
#include "net/session/stage_cache.hpp"
#include "net/transport/transport.hpp"
#include "platform/rate_limiter.hpp"

namespace mastaba {

// How much of each snapshot a session unpacks. The core is the world, the match and what a client predicts.
enum class Unpacks : std::uint8_t {
  All,
  AllButKeepsCore,  // the others are checked and counted, but left out of its worlds
  Core,             // it acknowledges the rest, with the cosmetic events, unread
};

struct SessionOptions {
  std::string name;
  std::string room = "main";  // empty for any with a place
  bool spectate = false;
  bool predict = true;
  Key secret = random_key();  // with the name, it decides who the player is on each server
  std::string password;
  std::string token;       // if given, it decides the player, the room and the server's key instead
  KeyObjection objection;  // without it, a server may have any key
  std::shared_ptr<StageCache> stages;  // if null, one of its own that keeps nothing on disk
  Unpacks unpacks = Unpacks::All;
  // Asks the server to open the room on this map, if it is not there. Empty stands for any map.
  std::optional<std::string> map_to_open;
  bool needs_lobby = false;  // a person says when it is ready; any other client always is
  bool queues = false;       // a spectator waits for a place
  LocateServer locate = {};  // for a transport that does not go by IP addresses
};

class CommandLog;
class LevelLoader;
class Replica;
class SecureClient;
class ServerConnection;
class SessionHandshake;
class SnapshotCosts;
struct ClientIdentity;

// Throws InputError for a token that is malformed.
ClientIdentity identity_of(const SessionOptions& options);

enum class SessionState : std::uint8_t {
  Connecting,
  Downloading,   // the level
  Playing,       // or watching
  Reconnecting,  // the server has fallen silent, or refuses for now; tries until it is let in
  Failed,        // for good
  Left,
};

// Why a session has failed.
enum class SessionFailure : std::uint8_t {
  None,
  NoAnswer,
  PasswordNeeded,
  WrongPassword,  // or too many were tried just now
  Token,          // missing, expired, used or not for this server
  ServerKey,      // SessionOptions::objection turned it down, as when the key has changed
  OtherGame,
  OtherVersion,
  UnknownRoom,
  Full,
  Replaced,    // by the same player, from somewhere else
  SentAway,    // kicked or banned, or the room or the server is closing
  BadData,     // the server sent what cannot be used
  HostLeft,    // the player who hosted the match has ended it
  RuleFailed,  // one of this program's own rules threw while it predicted
  Other,
};

struct SessionStatus {
  SessionState state = SessionState::Connecting;
  std::string message;  // for the user: why it failed, waits or reconnects, or that an update is needed
  std::size_t downloaded_bytes = 0;
  std::size_t download_total_bytes = 0;
  SessionFailure failure = SessionFailure::None;
};

struct SessionStats {
  // Totals since the session was made.
  std::uint64_t ticks = 0;         // inputs made
  std::uint64_t server_ticks = 0;  // by which the snapshots advanced
  std::uint64_t snapshots = 0;
  std::uint64_t lost_snapshots = 0;  // or overtaken
  std::uint64_t decode_errors = 0;
  std::uint64_t corrections = 0;  // snapshots that put the own entity elsewhere than predicted
  std::uint64_t resumed = 0;      // times that it got its entity back after losing the server
  std::uint64_t predicted_spawns = 0;
  std::uint64_t matched_spawns = 0;   // of those, the server made these too
  std::uint64_t rejected_spawns = 0;  // and these it never made
  // As of now.
  Time round_trip{};
  Time interpolation_delay{};
  int visible_players = 0;  // besides its own
  std::weak_ptr<SnapshotCosts> snapshot_costs = {};
};

constexpr std::size_t max_untaken_events = 4096;
using EventQueue = UntakenQueue<WorldEvent, max_untaken_events>;
using SpawnOutcomeQueue = UntakenQueue<SpawnOutcome, max_untaken_events>;

// One player's or spectator's side of a game, from the handshake to a world that can be drawn.
class ClientSession {
 public:
  // Returns the game's input for one tick. It may read the session.
  using SampleInput = std::function<Payload()>;

  // The game and the transport must outlive it, and it is the transport's only user.
  // It encrypts all that it sends. Throws InputError for a token that is malformed.
  ClientSession(const Game& game, Transport& transport, const Address& server, SessionOptions options);
  // The same on an encrypting transport of the caller's own, made with identity_of(options).
  ClientSession(const Game& game, SecureClient& transport, const Address& server, SessionOptions options);
  ~ClientSession();

  // Call at any rate. It services the transport, and asks for one input for each tick that has come due
  // (none, or several) while self() is alive in world(). Each one-shot field that it is given counts once,
  // so keep a key press until it has been sampled, and then clear it.
  void update(Time now, const SampleInput& sample_input);
  // A hint that update is about to be called, for a program that runs so many sessions that each is cold.
  void prefetch_parts() const;
  // Gives up the player's place at once. The news is sent now, and again by later updates if it was lost.
  void leave();

  const SessionStatus& status() const;
  const SessionStats& stats() const { return stats_; }
  // Adds each snapshot's bytes there, for as long as the caller keeps it.
  void count_snapshot_costs(const std::shared_ptr<SnapshotCosts>& costs) { stats_.snapshot_costs = costs; }

  // Whether there is a world to read. False before the first snapshot of each level.
  bool has_world() const;
  // Null before the first level. A new pointer means a new level or tuning.
  const std::shared_ptr<const Stage>& stage() const;
  // No entity for a spectator.
  EntityId self() const;
  // The entity that the view is centred on: self(), or whom a spectator follows, if anyone.
  EntityId focus() const;
  // The newest snapshot, as it was sent.
  const WorldState& received_world() const;
  // The same, with what this client predicts brought forward to its last input. For brains.
  const WorldState& world() const;

  // Whether the entity is shown ahead of the server, and not in the past.
  bool predicts(EntityId entity) const;
  // What the own entity's modules wrote in the last predicted tick, laid out as Game::channels() says. Empty
  // if it is not predicted.
  std::span<const std::byte> own_channels() const;

  // The world to draw: others a little in the past, what is predicted in the present, and every Position
  // smooth between ticks. Good until the next call of this or update. Needs has_world().
  const WorldState& drawn_world(Time now);
  // The play clock, in ticks, at which drawn_world showed the entity. Subtract Behaviour::since to get the
  // age of the entity's state.
  double drawn_play_ticks(EntityId entity) const;

  // Appends the events since the last call, each once. Past 4,096 untaken ones, the oldest are dropped.
  void take_events(std::vector<WorldEvent>& events) { events_.take(events); }
  // The same for what has become of predicted spawns.
  void take_spawn_outcomes(std::vector<SpawnOutcome>& outcomes) { spawn_outcomes_.take(outcomes); }

  // Asks to centre a spectator's view on a player, until that player or the level goes. False if the session
  // is not watching.
  bool follow(EntityId player);

  const Leaderboard& leaderboard() const { return leaderboard_; }
  // While on, the leaderboard holds every player and not just the leaders.
  void want_full_leaderboard(bool wanted);

  // Asks for one of the server's lasting leaderboards. A busy server may not answer, so ask again after a
  // while.
  void request_ranking(int board);
  // The latest answer.
  const std::optional<Ranking>& ranking() const { return ranking_; }
  const WebAddresses& web_addresses() const { return web_addresses_; }

  // Sends one of the game's Sender::Player commands, as Game::command makes it; the target is always self().
  // It follows the input that is being sampled, or else the next, and is applied once even if the connection
  // is lost meanwhile. False if the session is not playing, is past the rate limit, or the server's rules
  // lack the command.
  bool send(const WorldCommand& command);

  // Sends a line of chat to the room, or to the player's team. A line that begins with a slash is a command
  // instead. False if the session is not playing.
  bool say(std::string_view text, bool to_team = false);
  // Appends the lines since the last call. Past 256 untaken ones, the oldest are dropped.
  void take_chat(std::vector<ChatLine>& lines) { chat_.take_lines(lines); }
  SessionChat& chat() { return chat_; }

  // The server may make a player a spectator, and a spectator a player.
  bool spectates() const { return options_.spectate; }
  const RoomStatus& room() const { return room_; }
  // False if the session is not in a room just now.
  bool order(const Order& order);
  // While on, the roster is kept up to date, and the leaderboard has pings and spectators.
  void want_roster(bool wanted);
  const std::vector<RosterEntry>& roster() const { return roster_; }

 private:
  ClientSession(const Game& game, std::unique_ptr<SecureClient> transport, const Address& server,
                SessionOptions&& options);

  bool playing() const { return status().state == SessionState::Playing; }
  void play(Time now, const SampleInput& sample_input);
  void receive_all(Time now);
  // Each is false for a malformed or unexpected message.
  bool receive(std::span<const std::byte> message, Time now);
  bool receive_chat(std::span<const std::byte> message);
  bool receive_farewell(std::span<const std::byte> message, Time now);
  bool receive_fleet_servers(std::span<const std::byte> message);
  bool receive_notice(std::span<const std::byte> message);
  bool receive_room_status(std::span<const std::byte> message);
  bool receive_roster(std::span<const std::byte> message);
  bool receive_leaders(std::span<const std::byte> message);
  bool receive_own_standing(std::span<const std::byte> message);
  bool receive_web_addresses(std::span<const std::byte> message);
  bool receive_ranking(std::span<const std::byte> message);
  bool receive_welcome(std::span<const std::byte> message);
  void start_replica();
  void send_leaders_request();
  void send_roster_request();
  void add_roster_to_leaderboard();

  std::unique_ptr<SecureClient> own_transport_;  // null if the caller gave one
  Transport& transport_;
  SessionOptions options_;
  const WorldState no_world_;
  SessionStats stats_;
  EventQueue events_;
  SpawnOutcomeQueue spawn_outcomes_;
  RateLimiter command_limiter_;
  SessionChat chat_;
  // The parts are behind pointers, so that the session's users need not compile the protocol.
  std::unique_ptr<ServerConnection> connection_;
  std::unique_ptr<SessionHandshake> handshake_;
  std::unique_ptr<LevelLoader> loader_;
  std::unique_ptr<CommandLog> commands_;
  std::unique_ptr<Replica> replica_;
  Leaderboard leaderboard_;
  bool wants_full_leaderboard_ = false;
  std::optional<Ranking> ranking_;
  WebAddresses web_addresses_;
  RoomStatus room_;
  std::vector<RosterEntry> roster_;
  bool wants_roster_ = false;
};

}  // namespace mastaba
