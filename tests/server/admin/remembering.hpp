#pragma once

#include "tests/server/admin/operated.hpp"
#include "tomb/rules/match/career.hpp"

namespace mastaba::test {

// A server whose arena matches end when a test says so.
class Remembering : public Operated {
 protected:
  static constexpr int results_ticks = 600;

  explicit Remembering(const Game& played = tomb::game()) : Operated(played) {
    write("short.toml",
          "[match]\ncountdown_ticks = 5\nresults_ticks = 600\n[arena]\nmin_players = 1\nscore_limit = 1");
    restart_with("map = 'arena'\ntuning = 'short.toml'\n");
  }

  tomb::match::Career career_in_world(const Client& client) {
    return harness.world().get<tomb::match::Career>(client->self());
  }
  // As the rules would.
  void add_kills(const Client& client, int kills) {
    harness.room().edit([&](WorldState& world, std::vector<WorldEvent>& /*events*/) {
      world.get<tomb::match::Career>(client->self()).kills += kills;
      world.get<tomb::match::Feats>(client->self()).kills += kills;
    });
  }
  // The next tick ends the match.
  void let_win(const Client& client) {
    ASSERT_TRUE(harness.run_until([&] { return phase_of(harness.world()) == "Playing"; }));
    harness.room().edit([&](WorldState& world, std::vector<WorldEvent>& /*events*/) {
      world.get<Score>(client->self()).points = 1;
    });
  }
  void win_match(const Client& client) {
    let_win(client);
    settle();
  }
  void await_next_match() {
    ASSERT_TRUE(harness.run_until([&] { return phase_of(harness.world()) == "Playing"; }));
    settle();
  }
  void mark_recordings() {
    harness.run(20);
    settle();
    std::filesystem::copy(folder / "recordings", etc / "recordings");
  }
  // As if all that was recorded after the mark had been lost with the power.
  void recover_at_mark() {
    restart([&] {
      std::filesystem::remove_all(folder / "recordings");
      std::filesystem::copy(etc / "recordings", folder / "recordings");
    });
  }
  Json results() { return act("GET", "/api/results")["results"]; }
  // As the database has it, without what the seats have gained since.
  Json stored_profile(const std::string& name) {
    return act("GET", "/api/players/" + percent_encoded(name))["profile"];
  }
  static Json career(int matches, int wins, int kills) {
    return {{"matches", matches}, {"wins", wins}, {"kills", kills}, {"colour", 0}};
  }
};

}  // namespace mastaba::test
