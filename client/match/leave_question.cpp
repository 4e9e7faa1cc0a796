#include "client/match/leave_question.hpp"

#include <fmt/core.h>

#include "client/menus/screens.hpp"

namespace mastaba {
namespace {

class LeaveQuestion final : public MenuScreen {
 public:
  LeaveQuestion(Shell& shell, MatchScreen& match, Leaving leaving)
      : MenuScreen(shell), match_(match), leaving_(leaving) {}

  // The host's failure is shown beneath.
  void update(Time /*now*/) override {
    if (match_.link().failed_early()) close();
  }

  // Closing the window for the second time is an answer.
  bool delays_closing() override {
    if (leaving_ == Leaving::Program) shell().quit();
    leaving_ = Leaving::Program;
    return true;
  }

 private:
  Panel panel() const override { return {.heading = "End the match?", .back = "Stay", .width_px = 340}; }

  void rows() override {
    const std::size_t guests = match_.link().guests();
    menu().note(
        fmt::format("The match runs on this computer, so it ends for everyone when you leave. {} {} in it.",
                    guests, guests == 1 ? "guest is" : "guests are"));
    if (menu().button("Stay")) close();
    if (leaving_ == Leaving::Program) {
      if (menu().button("End the match and quit")) shell().quit();
    } else if (menu().button("End the match")) {
      shell().go_home(match_);
    }
  }

  MatchScreen& match_;
  Leaving leaving_;
};

}  // namespace

std::unique_ptr<Screen> make_leave_question(Shell& shell, MatchScreen& match, Leaving leaving) {
  return std::make_unique<LeaveQuestion>(shell, match, leaving);
}

}  // namespace mastaba
