#pragma once

#include <deque>
#include <functional>
#include <map>
#include <set>

#include "server/room/room.hpp"
#include "tests/e2e/soak/member.hpp"

namespace mastaba::test {

// All that goes wrong in a run, from its seed.
class Faults {
 public:
  // By then nothing is left on the wire of a program that has gone. Its Hello would replace its successor.
  static constexpr int min_absence_ticks = 80;

  struct Scene {
    SimulatedNetwork& network;
    Address server;
    Room& room;
    std::deque<Member>& members;
    std::function<void(std::string_view)> tell;
  };

  // A harsh link stays as it is, and has its other faults further apart.
  Faults(Scene scene, std::uint64_t seed, bool harsh);

  void tick(Tick tick);
  // Mends every link.
  void end();
  void bring_everybody_back() { run_due(starts_, max_tick); }

 private:
  using Agenda = std::multimap<Tick, std::function<void()>>;

  static void run_due(Agenda& agenda, Tick tick);
  LinkConditions random_link();
  Tick random_outage_ticks();
  void strike(Member& member, Tick tick);
  void start_at(Tick tick, Member& member);

  Scene scene_;
  Random random_;
  bool harsh_;
  Agenda repairs_;
  Agenda starts_;
  std::set<const Member*> away_;
  std::map<const Member*, Tick> mended_at_;
};

}  // namespace mastaba::test
