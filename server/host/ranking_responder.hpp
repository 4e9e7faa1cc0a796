#pragma once

#include "server/database/matches/match_store.hpp"
#include "server/host/connection_table.hpp"

namespace mastaba {

// Answers clients' requests for the lasting leaderboards, as the database finds the time. A request past a
// limit gets no answer, and the client asks again.
class RankingResponder {
 public:
  explicit RankingResponder(ConnectionTable& connections) : connections_(connections) {}

  void receive(PeerConnection& client, std::size_t board, Tick now);
  // Call in each tick.
  void send_answers();

  MatchSink* store = nullptr;

 private:
  struct Request {
    PeerId peer{};
    std::future<Ranking> answer;
  };

  ConnectionTable& connections_;
  std::vector<Request> requests_;
  RateLimiter in_all_{/*per_second=*/30, /*burst=*/60};
  MessageWriter writer_;
};

}  // namespace mastaba
