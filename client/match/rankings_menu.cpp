#include <fmt/core.h>

#include <cmath>

#include "client/match/match_menus.hpp"
#include "client/menus/screens.hpp"

namespace mastaba {
namespace {

// The server drops a request when it is busy, and the board may change while it is shown.
constexpr Time ranking_request_interval = std::chrono::seconds{3};

std::string ranking_value_text(double value, bool is_time) {
  // The value comes from the server, and may be anything.
  if (!(std::abs(value) < 1e15)) return "-";
  if (!is_time || value < 0) return fmt::format("{}", std::round(value * 100) / 100);
  const std::int64_t hundredths = std::llround(value * 100);
  return fmt::format("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100);
}

class RankingsMenu final : public MenuScreen {
 public:
  RankingsMenu(Shell& shell, MatchScreen& match) : MenuScreen(shell), match_(match) {}

  // A failure or a lost connection is shown beneath.
  void update(Time now) override {
    if (!match_.link().in_play()) {
      close();
      return;
    }
    if (asked_at_ && now - *asked_at_ < ranking_request_interval) return;
    match_.link().session()->request_ranking(board_);
    asked_at_ = now;
  }

 private:
  Panel panel() const override { return {.heading = "Leaderboards", .width_px = 380}; }

  void rows() override {
    const ClientSession* session = match_.link().session();
    if (session == nullptr || !session->ranking()) {
      menu().note("Asking the server.", Menu::Tone::Quiet);
    } else if (session->ranking()->board_count == 0) {
      menu().note("This server keeps no leaderboards.", Menu::Tone::Quiet);
    } else {
      board_rows(*session->ranking());
    }
    if (menu().button("Back")) close();
  }

  void board_rows(const Ranking& ranking) {
    const std::string title =
        ranking.map.empty() ? ranking.title : fmt::format("{} on {}", ranking.title, ranking.map);
    const bool is_wanted_board = ranking.board == board_ % ranking.board_count;
    if (const int direction = menu().spin("Board", is_wanted_board ? title : "..."); direction != 0) {
      board_ = (board_ + direction + ranking.board_count) % ranking.board_count;
      asked_at_.reset();
    }
    if (!is_wanted_board) return;
    menu().hint(fmt::format("{} on this board", ranking.players));
    if (ranking.rows.empty())
      menu().note("Nobody is on it yet. It counts finished matches.", Menu::Tone::Quiet);
    for (const Ranking::Row& row : ranking.rows) {
      menu().entry(fmt::format("{}.  {}", row.rank, row.name),
                   {row.is_own ? "You" : "", ranking_value_text(row.value, ranking.is_time)},
                   /*label_share=*/0.68F);
    }
  }

  MatchScreen& match_;
  int board_ = 0;
  std::optional<Time> asked_at_;
};

}  // namespace

std::unique_ptr<Screen> make_rankings_menu(Shell& shell, MatchScreen& match) {
  return std::make_unique<RankingsMenu>(shell, match);
}

}  // namespace mastaba
