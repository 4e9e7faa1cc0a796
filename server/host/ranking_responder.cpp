#include "server/host/ranking_responder.hpp"

#include "platform/threads/is_ready.hpp"
#include "sim/players.hpp"

namespace mastaba {

void RankingResponder::receive(PeerConnection& client, std::size_t board, Tick now) {
  if (!client.rankings.take(now)) return;
  const Room& room = client.hosted->room;
  const std::size_t boards = room.world().game().definition().leaderboards.size();
  if (store == nullptr || boards == 0) {
    client.link->send_when_idle(share_message(writer_.ranking({})));
    return;
  }
  if (!in_all_.take(now)) return;
  const bool per_team = room.world().game().definition().leaderboards[board % boards].per_team;
  const std::vector<PlayerId> accounts =
      per_team ? accounts_of_people(room.world()) : std::vector{client.person.account};
  requests_.push_back({client.peer, store->read_ranking(board % boards, room.stage()->level().name,
                                                        client.hosted->feed.level_hash(), accounts)});
}

void RankingResponder::send_answers() {
  for (Request& request : requests_) {
    if (!is_ready(request.answer)) continue;
    try {
      const Ranking ranking = request.answer.get();
      if (PeerConnection* client = connections_.find(request.peer))
        client->link->send_when_idle(share_message(writer_.ranking(ranking)));
    } catch (const std::future_error&) {
      continue;  // The database has logged why.
    }
  }
  std::erase_if(requests_, [](const Request& request) { return !request.answer.valid(); });
}

}  // namespace mastaba
