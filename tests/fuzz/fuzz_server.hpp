#pragma once

#include "net/session/session.hpp"
#include "net/transport/memory/simulated_network.hpp"
#include "server/host/server.hpp"

namespace mastaba::fuzz {

constexpr Time tick_time{1'000'000 / ticks_per_second};

// A small level with each of Tomb's objects.
const std::shared_ptr<const Stage>& small_stage();
// Runs about, jumps and whips.
Payload busy_input(Tick tick);

// A real server on a simulated network. It takes a password or a token.
class FuzzServer {
 public:
  explicit FuzzServer(std::string_view mode);

  static SessionOptions with_password();
  static SessionOptions with_token();

  void tick() {
    now += tick_time;
    server.tick(now);
  }
  Room& room() { return *server.room("main"); }
  // Moves on to the next level, as the end of a match would.
  void end_level();

  const BotSupport no_bots{};
  SimulatedNetwork network{1};
  Address address = network.new_address();
  std::unique_ptr<Transport> transport = network.listen(address);
  Server server;
  Time now{};
};

struct CapturedMessage {
  bool from_client = false;
  int tick = 0;
  std::vector<std::byte> message;
};

// The plain messages of a real session that downloads the level, plays, chats, votes and leaves.
std::vector<CapturedMessage> capture_session(std::string_view mode, const SessionOptions& options);

}  // namespace mastaba::fuzz
