#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <deque>
#include <set>

#include "mastaba/sim/step.hpp"
#include "sim/view.hpp"
#include "tomb/bots/bots.hpp"
#include "tomb/rules/events.hpp"
#include "tomb/tests/stages.hpp"

namespace tomb::test {

// Brains at play, each on the view that a client would have.
class Trial {
 public:
  Trial(std::shared_ptr<const Stage> stage, Setup setup, const std::vector<BrainOptions>& brains);
  // A raid by one bot.
  explicit Trial(std::shared_ptr<const Stage> stage, Skill skill = Skill::Normal);

  // Stops early when the match is over.
  void run(int ticks);
  bool wins_within(int ticks);
  // The same brains go on in a new world.
  void change_stage(std::shared_ptr<const Stage> stage);

  // Adds a player who is no bot, and who stands wherever the test puts it.
  EntityId add_person();

  EntityId hero(int bot = 0) const { return heroes_.at(bot); }
  template <class Event>
  int count(EntityId subject = {}) const {
    return static_cast<int>(std::ranges::count_if(events_, [&](const WorldEvent& happened) {
      return game().read<Event>(happened) && (!subject || happened.subject == subject);
    }));
  }

  WorldState world{game()};
  std::set<std::string_view> states_seen;
  std::size_t lag_ticks = 0;  // of all that a bot does not predict

 private:
  void step_once();
  void show_the_past(EntityId viewer);

  std::shared_ptr<const Stage> stage_;
  Setup setup_;
  std::uint64_t seed_;
  std::vector<std::unique_ptr<Brain>> brains_;
  std::vector<EntityId> heroes_;
  std::vector<WorldEvent> events_;
  std::deque<WorldState> past_;
  ViewIndex views_{game()};
  WorldState view_{game()};
  Scratch scratch_{game()};
};

// Play brains, seeded from the test's seed.
std::vector<BrainOptions> players(const std::vector<Skill>& skills);

}  // namespace tomb::test
