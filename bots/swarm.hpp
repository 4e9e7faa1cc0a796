#pragma once

#include <chrono>
#include <deque>
#include <functional>
#include <optional>
#include <string>

#include "bots/network_bot.hpp"
#include "mastaba/sim/random.hpp"
#include "text/formats/json.hpp"

namespace mastaba {

struct SwarmOptions {
  Address server;
  int count = 1;
  std::optional<Time> play_time;  // after all have joined; without it, until stopped
  std::string name_prefix = "bot";
  std::string room;
  std::string password;
  std::vector<std::string> tokens;  // one for each bot, or none
  BrainOptions brain;
  std::optional<int> decoders;  // how many unpack whole snapshots; without it, all
};

// Many bots against one server, and the figures of their play.
class Swarm {
 public:
  // When no bot has joined for this long, the rest are given up and the measurement starts without them.
  static constexpr Time join_timeout = std::chrono::seconds{15};
  static constexpr int starts_per_update = 8;

  using MakeTransport = std::function<std::unique_ptr<Transport>(std::uint64_t seed)>;

  Swarm(const Game& game, const BotSupport& support, SwarmOptions options, MakeTransport make_transport);

  // False once the play time is over, or nobody is left who could play.
  bool update(Time now);
  void leave();

  const std::deque<NetworkBot>& bots() const { return bots_; }
  bool all_playing() const;
  // The keys of `mastaba-bots --json`, as of the last update.
  Json report() const;

 private:
  bool is_decoder(std::size_t number) const;
  void start_bot();
  void start_measuring_once_joined();
  BotCounts total() const;

  const Game& game_;
  const BotSupport& support_;
  SwarmOptions options_;
  MakeTransport make_transport_;
  std::shared_ptr<StageCache> stages_;
  Random seeds_;
  std::deque<NetworkBot> bots_;
  Time now_{};
  std::optional<Time> last_join_;
  std::ptrdiff_t joined_ = 0;
  std::optional<Time> measuring_since_;
  BotCounts counts_at_start_;
};

}  // namespace mastaba
