#pragma once

#include <map>

#include "server/test_match/match_host.hpp"

namespace mastaba::test_match {

// A room with no network: each input goes straight into the next tick.
class DirectHost final : public MatchHost {
 public:
  DirectHost(RoomOptions options, const BotSupport& bots)
      : room_(std::move(options), bots), view_(room_.world().game()) {}

  Room& room() override { return room_; }
  void connect(Participant& player) override;
  void disconnect(Participant& player) override;
  void play(const Round& round) override { room_.play(round); }
  bool is_playing(const Participant& player) override;
  void tick() override;

 private:
  void submit_input(Participant& player);

  Room room_;
  std::vector<Participant*> players_;
  std::map<std::string, PlayerId> ids_;  // one who comes back under the same name is the same player
  WorldState view_;                      // memory to reuse
};

}  // namespace mastaba::test_match
