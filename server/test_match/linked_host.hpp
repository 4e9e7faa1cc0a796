#pragma once

#include "net/transport/memory/simulated_network.hpp"
#include "server/host/server.hpp"
#include "server/test_match/linked_client.hpp"

namespace mastaba::test_match {

// A real server, and a real client for each player, on a simulated network and clock.
class LinkedHost final : public MatchHost {
 public:
  // The bots must outlive it. Whatever takes a link throws InputError if it is out of range.
  LinkedHost(RoomOptions options, const BotSupport& bots, const TestLink& link);

  Room& room() override { return *room_; }
  void connect(Participant& player) override;
  void disconnect(Participant& player) override { client(player).session().leave(); }
  void play(const Round& round) override { server_.play(*room_, round); }
  bool is_playing(const Participant& player) override;
  void tick() override;

  LinkedClient& client(const Participant& player) { return *peer_of(player).client; }
  void set_link(const TestLink& link);
  void set_link(const Participant& player, const TestLink& link);
  void cut_link(const Participant& player, Tick ticks) { peer_of(player).cut_ticks = ticks; }

 private:
  struct Peer {
    Participant* player;
    Address address;
    std::unique_ptr<LinkedClient> client;
    Tick cut_ticks = 0;  // still to come
  };

  Peer& peer_of(const Participant& player);
  void note_visit(const Visit& visit);
  void apply_cut(Peer& peer);

  SimulatedNetwork network_;
  Address address_;
  std::unique_ptr<Transport> transport_;
  std::vector<Peer> peers_;
  std::optional<std::string> room_failure_;
  Server server_;
  Room* room_;
  Tick ticks_ = 0;
};

}  // namespace mastaba::test_match
