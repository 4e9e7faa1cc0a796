#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "mastaba/bots.hpp"
#include "net/session/session.hpp"
#include "net/session/snap_meter.hpp"

namespace mastaba {

// Totals since a bot was made, or their sum over bots.
struct BotCounts {
  std::uint64_t server_ticks = 0;
  std::uint64_t snapshots = 0;
  std::uint64_t down_bytes = 0;
  std::uint64_t up_bytes = 0;
  std::uint64_t corrections = 0;
  std::uint64_t decode_errors = 0;
  std::uint64_t attacks = 0;
  std::uint64_t snaps = 0;
  std::uint64_t matched_spawns = 0;
  std::uint64_t rejected_spawns = 0;
  std::uint64_t samples = 0;  // updates that brought a snapshot
  std::uint64_t samples_moving = 0;
  std::uint64_t decoded_samples = 0;  // the same, but only those of a decoder
  std::uint64_t players_seen = 0;     // summed over those

  BotCounts& operator+=(const BotCounts& other);
};

// A real client with a brain in place of a person.
class NetworkBot {
 public:
  NetworkBot(const Game& game, const BotSupport& support, const BrainOptions& brain,
             std::unique_ptr<Transport> transport, const Address& server, SessionOptions options);

  void update(Time now);
  // A hint that update is about to be called.
  void prefetch_parts() const;

  ClientSession& session() { return session_; }
  const ClientSession& session() const { return session_; }
  bool playing() const { return session_.status().state == SessionState::Playing; }
  bool has_joined() const { return counts_.samples > 0; }
  // Whether it unpacks whole snapshots. Only then does it know of attacks and of other players.
  bool is_decoder() const { return is_decoder_; }
  BotCounts counts() const;

 private:
  void take_sample();
  void watch_frame(Time now);

  bool is_decoder_;
  std::unique_ptr<Transport> transport_;
  ClientSession session_;
  std::unique_ptr<Brain> brain_;
  std::optional<std::size_t> attack_type_;
  std::vector<WorldEvent> events_;
  BotCounts counts_;
  Vec2 last_position_;
  bool watches_frames_;
  SnapMeter snap_meter_;
  Time last_frame_at_{};
};

}  // namespace mastaba
