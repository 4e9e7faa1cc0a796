#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "client/system/lan.hpp"
#include "mastaba/bots.hpp"
#include "net/protocol/constants.hpp"
#include "net/secure/keys.hpp"
#include "net/transport/link_conditions.hpp"

namespace mastaba {

struct OwnServerOptions {
  std::string map;   // built in, or a Tiled file; empty for the game's default
  std::string mode;  // empty for the map's own
  int bots = 0;
  Skill bot_skill = Skill::Normal;
  int max_players = 16;
  std::optional<Lan> guests;  // where others may join; without it, the server opens no socket
  std::string password;       // the host's own session must give it too
  std::string tuning;         // a TOML file; empty for the game's own numbers
  bool watch = false;         // the match follows its map and tuning file as they are saved
  // With a secret, its player owns the room, which has a lobby and offers these maps besides its own.
  std::optional<Key> owner_secret;
  std::vector<std::string> offered_maps;
  std::string server_name;
};

struct OwnServerStatus {
  enum class State : std::uint8_t { Starting, Running, Failed };

  State state = State::Starting;
  std::string message;  // for the user: why it failed, or else its last warning, such as a full disk
  // The rest is set once it runs.
  std::optional<Address> guest_address;
  Key key{};
  std::size_t connections = 0;
  std::size_t seats = 0;  // of people, also of those whose connection has dropped
};

// A server that the client runs for its own player, with the one room "main". It reports every failure
// through status(). Destroying it sends the guests away.
class OwnServer {
 public:
  // The address that the transports from make_transport connect to.
  static constexpr Address address = Address::ipv4({127, 0, 0, 1}, default_port);

  virtual ~OwnServer() = default;

  // Call it in every frame.
  virtual void update(Time now) = 0;
  virtual OwnServerStatus status() const = 0;
  // The match is held while this is wanted and no second client is connected.
  virtual void want_pause(bool wanted) = 0;
  // A transport that reaches the server in memory, and follows each change of the conditions.
  virtual std::unique_ptr<Transport> make_transport(std::shared_ptr<const LinkConditions> conditions) = 0;
};

}  // namespace mastaba
