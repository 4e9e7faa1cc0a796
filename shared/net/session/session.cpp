#include "net/session/session.hpp"

#include "level/limits.hpp"
#include "net/secure/token.hpp"
#include "net/session/replica.hpp"
#include "net/session/server_rules.hpp"
#include "net/session/session_handshake.hpp"
#include "net/snapshot/costs.hpp"
#include "sim/input_error.hpp"
#include "sim/players.hpp"
#include "sim/prefetch.hpp"

namespace mastaba {

ClientIdentity identity_of(const SessionOptions& options) {
  if (options.token.empty()) return {options.secret, options.name, options.objection};
  const std::optional<ConnectToken> token = peek_token(options.token);
  if (!token) throw InputError("the token is malformed; it may have been cut short");
  return {options.secret, options.name, objection_unless(token->server_key)};
}

ClientSession::ClientSession(const Game& game, Transport& transport, const Address& server,
                             SessionOptions options)
    : ClientSession(game, std::make_unique<SecureClient>(transport, identity_of(options)), server,
                    std::move(options)) {}

ClientSession::ClientSession(const Game& game, std::unique_ptr<SecureClient> transport, const Address& server,
                             SessionOptions&& options)
    : ClientSession(game, *transport, server, std::move(options)) {
  own_transport_ = std::move(transport);
}

ClientSession::ClientSession(const Game& game, SecureClient& transport, const Address& server,
                             SessionOptions options)
    : transport_(transport),
      options_(std::move(options)),
      no_world_(game),
      command_limiter_(commands_per_second, command_burst),
      connection_(std::make_unique<ServerConnection>(transport, server)),
      handshake_(std::make_unique<SessionHandshake>(game, options_, transport, *connection_, stats_)),
      loader_(std::make_unique<LevelLoader>(options_.stages ? options_.stages
                                                            : std::make_shared<StageCache>(game))),
      commands_(std::make_unique<CommandLog>()) {}

ClientSession::~ClientSession() = default;

void ClientSession::update(Time now, const SampleInput& sample_input) {
  try {
    receive_all(now);
    if (!handshake_->ended()) play(now, sample_input);
  } catch (const PredictionError& error) {
    replica_.reset();
    handshake_->fail(SessionFailure::RuleFailed, printable(error.what()));
  } catch (const InputError& error) {
    replica_.reset();
    handshake_->fail(SessionFailure::BadData,
                     "the server sent what cannot be used: " + printable(error.what()));
  }
  transport_.flush();
}

void ClientSession::prefetch_parts() const {
  prefetch(*connection_);
  prefetch(*handshake_);
  prefetch(*loader_);
  prefetch(*commands_);
  if (!replica_) return;
  prefetch(*replica_);
  connection_->prefetch_transport();
  replica_->prefetch_parts();
}

void ClientSession::play(Time now, const SampleInput& sample_input) {
  using enum SessionHandshake::Loading;
  if (replica_) replica_->apply_snapshots(now);
  const auto with_level = has_world() ? Done : AwaitingSnapshot;
  handshake_->update(now, loader_->downloading() ? Downloading : with_level);
  if (handshake_->ended() || !replica_) return;
  replica_->advance(now, playing() ? &sample_input : nullptr);
  if (handshake_->welcomed()) replica_->send_inputs(now, *connection_);
}

void ClientSession::receive_all(Time now) {
  const auto max_bytes = [&] {
    return max_description_bytes + (loader_->downloading() ? level_limits::encoded_bytes : 0);
  };
  transport_.service(now);
  while (const std::optional<TransportEvent> event = connection_->poll(now, max_bytes())) {
    if (event->kind == TransportEvent::Kind::Connected) {
      handshake_->send_hello(now);
    } else if (!receive(event->message, now)) {
      ++stats_.decode_errors;
    }
  }
}

bool ClientSession::receive(std::span<const std::byte> message, Time now) {
  switch (type_of(message)) {
    case wire::Type::Farewell:
      return receive_farewell(message, now);
    case wire::Type::Screening:
      return true;  // to hear from the server is all that matters
    case wire::Type::Welcome:
      return receive_welcome(message);
    case wire::Type::LevelData: {
      const auto* level = open_message<wire::LevelData>(message);
      if (level == nullptr || !loader_->receive(*level)) return false;
      start_replica();
      return true;
    }
    case wire::Type::Snapshot: {
      const std::optional<BitReader> bits = open_bits(message);
      if (!bits) return false;
      if (!handshake_->welcomed() || !replica_) return true;  // it has outlasted its epoch
      const bool is_sound = replica_->receive_snapshot(*bits);
      if (const auto costs = stats_.snapshot_costs.lock()) costs->add_message(message.size());
      return is_sound;
    }
    case wire::Type::Events: {
      const auto* events = open_message<wire::Events>(message);
      if (events == nullptr || !replica_) return false;
      return replica_->receive(*events);
    }
    case wire::Type::Leaders:
      return receive_leaders(message);
    case wire::Type::OwnStanding:
      return receive_own_standing(message);
    case wire::Type::Ranking:
      return receive_ranking(message);
    case wire::Type::WebAddresses:
      return receive_web_addresses(message);
    case wire::Type::FleetServers:
      return receive_fleet_servers(message);
    case wire::Type::Said:
      return receive_chat(message);
    case wire::Type::Notice:
      return receive_notice(message);
    case wire::Type::RoomStatus:
      return receive_room_status(message);
    case wire::Type::Roster:
      return receive_roster(message);
    default:
      return false;
  }
}

bool ClientSession::receive_farewell(std::span<const std::byte> message, Time now) {
  const auto* farewell = open_message<wire::Farewell>(message);
  if (farewell == nullptr) return false;
  if (farewell->reason() == wire::Reason::NowWatching || farewell->reason() == wire::Reason::NowPlaying) {
    if (replica_) replica_->abandon_spawns();
    replica_.reset();
    options_.spectate = farewell->reason() == wire::Reason::NowWatching;
    options_.queues = false;
    chat_.notify(printable(farewell->text()->string_view()));
  }
  handshake_->receive(*farewell, now);
  return true;
}

bool ClientSession::receive_fleet_servers(std::span<const std::byte> message) {
  const auto* fleet = open_message<wire::FleetServers>(message, 1 + ServerPlace::max_told_to_client);
  if (fleet == nullptr) return false;
  if (options_.room.empty()) options_.room = fleet->room()->str();
  std::vector<Address> others;
  for (const wire::Place* place : *fleet->others()) {
    if (const std::optional<Address> address = handshake_->address_of(*place)) others.push_back(*address);
  }
  connection_->stay();
  connection_->set_other_servers(std::move(others));
  return true;
}

bool ClientSession::receive_welcome(std::span<const std::byte> message) {
  const auto* welcome = open_message<wire::Welcome>(message);
  if (welcome == nullptr) return false;
  if (!handshake_->welcomed() && wants_full_leaderboard_) send_leaders_request();
  if (!handshake_->welcomed() && wants_roster_) send_roster_request();
  if (!loader_->receive(*welcome, *connection_)) return false;
  const ServerRules& rules = *loader_->epoch().rules;
  handshake_->receive(*welcome, rules);
  commands_->resume({welcome->epoch(), welcome->tick(), welcome->joined_tick(), welcome->commands_applied()});
  commands_->drop_unless([&](const WorldCommand& command) { return rules.to_server(command).has_value(); });
  leaderboard_ = {};
  start_replica();
  return true;
}

// There is none while the level is being downloaded.
void ClientSession::start_replica() {
  if (replica_) replica_->abandon_spawns();
  replica_.reset();
  if (!loader_->downloading())
    replica_ = std::make_unique<Replica>(loader_->epoch(), options_,
                                         SessionLogs{events_, spawn_outcomes_, *commands_, stats_});
}

void ClientSession::leave() {
  if (handshake_->ended()) return;
  connection_->send(wire::Type::Quit, wire::CreateQuit);
  handshake_->end({SessionState::Left});
  transport_.flush();
}

bool ClientSession::send(const WorldCommand& command) {
  if (!playing() || options_.spectate || !player_may_send(no_world_.game(), command)) return false;
  if (!has_world() || !loader_->epoch().rules->to_server(command)) return false;
  const bool is_within_rate = command_limiter_.take(static_cast<Tick>(stats_.ticks));
  return is_within_rate && replica_->add_command(command);
}

bool ClientSession::follow(EntityId player) {
  if (!playing() || !options_.spectate) return false;
  connection_->send(wire::Type::Follow, wire::CreateFollow, player.index, player.generation);
  return true;
}

const SessionStatus& ClientSession::status() const { return handshake_->status(); }
const std::shared_ptr<const Stage>& ClientSession::stage() const { return loader_->epoch().stage; }

bool ClientSession::has_world() const { return replica_ && replica_->has_world(); }
EntityId ClientSession::self() const { return has_world() ? replica_->self() : EntityId{}; }
EntityId ClientSession::focus() const { return has_world() ? replica_->focus() : EntityId{}; }
const WorldState& ClientSession::world() const { return has_world() ? replica_->world() : no_world_; }
const WorldState& ClientSession::received_world() const {
  return has_world() ? replica_->received_world() : no_world_;
}
bool ClientSession::predicts(EntityId entity) const { return has_world() && replica_->predicts(entity); }
Bytes ClientSession::own_channels() const { return has_world() ? replica_->own_channels() : Bytes{}; }
const WorldState& ClientSession::drawn_world(Time now) {
  return has_world() ? replica_->drawn_world(now) : no_world_;
}
double ClientSession::drawn_play_ticks(EntityId entity) const {
  return has_world() ? replica_->drawn_play_ticks(entity) : 0;
}

}  // namespace mastaba
