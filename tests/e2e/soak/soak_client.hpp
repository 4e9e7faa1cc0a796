#pragma once

#include <array>
#include <map>

#include "mastaba/sim/random.hpp"
#include "net/session/session.hpp"
#include "net/transport/memory/simulated_network.hpp"
#include "tests/e2e/soak/checks.hpp"
#include "tests/e2e/soak/marked_game.hpp"
#include "tests/e2e/soak/probes.hpp"

namespace mastaba::test {

// How often each kind of thing was checked or happened.
using SoakTally = std::map<std::string_view, std::uint64_t>;

// The server's world at a tick in which it sent snapshots.
struct SentTick {
  WorldState world;
  std::map<Address, std::size_t> deferred;  // by client
};
using SentTicks = std::map<Tick, SentTick>;

// One person over a whole run, through any number of sessions. It presses keys at random, and checks all that
// its session tells it.
class SoakClient {
 public:
  SoakClient(const MarkedGame& marked, SessionOptions options, const Key& server_key, std::uint64_t seed,
             SoakTally& tally);

  // Starts a new session on a new address, with a clock and a frame rate of its own.
  void start(SimulatedNetwork& network, const Address& server);
  void crash();
  void update(Tick tick, Time network_time, const SentTicks& sent);
  void say();
  void ask_for_receipt();

  // What the server's last tick did. `own` is whether it concerns this client's hero.
  void raised(const OwedEvent& event, bool own);
  void applied(const WorldCommand& command, Tick tick);

  // From now on nothing may be lost.
  void forget_losses();
  void expect_nothing_lost() const;
  int newest_line_from(const SoakClient& speaker) { return lines_heard_[speaker.name()].newest(); }

  const std::string& name() const { return options_.name; }
  bool spectates() const { return options_.spectate; }
  bool is_in(SessionState state) const { return session && session->status().state == state; }
  // Says how it lags the server by more than a clean link explains. Empty if it does not.
  std::string_view lag(Tick tick) const;

  const PlayerId id;
  Address address;
  std::unique_ptr<ClientProbe> probe;
  std::unique_ptr<ClientSession> session;
  Tick stalled_until = 0;
  bool presses_keys = true;
  int lines_said = 0;

 private:
  Payload sample_input();
  bool is_checked(const WorldEvent& event) const;
  void check_snapshot(const SentTicks& sent);
  void check_messages(const std::optional<ClientProbe::Pause>& pause);
  void check_status();

  const MarkedGame& marked_;
  const Game& game_;
  SessionOptions options_;
  Random random_;
  SoakTally& tally_;
  double clock_rate_ = 1;
  Time clock_offset_{};
  int frame_ticks_ = 1;
  Payload held_;

  SessionStats seen_stats_;
  std::optional<PeerId> welcomed_on_;
  ViewIndex views_;
  WorldState view_;
  SnapshotCheck snapshots_;
  EventCheck events_;
  std::vector<std::pair<const Field*, PressCheck>> presses_;  // for each one-shot field
  int receipts_asked_ = 0;
  SerialCheck receipts_;
  std::map<std::string, SerialCheck> lines_heard_;  // by speaker
};

}  // namespace mastaba::test
