#pragma once

#include "client/match/match_link.hpp"
#include "client/menus/menu.hpp"

namespace mastaba {

// Says why there is no play at the moment, how far things have come, and what to try.
class StatusPanel {
 public:
  enum class Choice : std::uint8_t { None, Leave, TryAgain };

  StatusPanel(Gui& gui, Audio& audio) : menu_(gui, audio) {}

  // The user may type another password into the plan, put a new key there, or choose to watch.
  Choice show(MatchLink& link, MatchPlan& plan);

 private:
  Choice show_progress(MatchLink& link, const MatchPlan& plan);
  Choice show_changed_key(const Key& key, MatchPlan& plan);
  Choice show_failure(const MatchLink& link, MatchPlan& plan);

  Menu menu_;
};

}  // namespace mastaba
