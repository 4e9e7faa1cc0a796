#include "client/match/match_screen.hpp"
#include "client/menus/screens.hpp"

namespace mastaba {
namespace {

class MainMenu final : public MenuScreen {
 public:
  using MenuScreen::MenuScreen;

  void update(Time /*now*/) override {
    const std::string& problem = shell().settings_file.problem();
    const bool is_news = !started_ && !problem.empty();
    if (!started_ && shell().plan.asks_name && shell().settings_file.is_new())
      shell().open(make_name_menu(shell()));
    started_ = true;
    std::optional<Destination>& first = shell().plan.first_destination;
    if (first && !is_news && shell().on_top(*this) && !shell().restacking()) {
      const MatchPlan plan{.destination = *first, .token = shell().plan.first_token};
      shell().open(std::make_unique<MatchScreen>(shell(), plan));
      first.reset();
    }
    if (!is_news) return;
    shell().open(
        make_notice(shell(), "Your settings file", problem,
                    "The file is as you left it. Mend it in a text editor, and start the game again."));
  }

 private:
  Panel panel() const override { return {.back = {}, .width_px = 170, .middle = 0.7F}; }

  void rows() override {
    const WebPage* page = shell().system.page();
    if (page != nullptr && !page->home_server().empty() && menu().button("Play on this server"))
      shell().open(make_rooms_menu(shell(), {.server = page->home_server()}));
    for (const MapOffer& map : shell().maps) {
      if (!map.training || !menu().button(map.label)) continue;
      const OwnServerOptions alone{.map = std::string(map.name)};
      shell().open(std::make_unique<MatchScreen>(shell(), MatchPlan{.hosted = alone}));
    }
    const bool is_solo = shell().game.definition().players.most == 1;
    if (menu().button(is_solo ? "Play" : "Play against bots"))
      shell().open(make_host_menu(shell(), Guests::None));
    if (!is_solo && page == nullptr && menu().button("Host a match"))
      shell().open(make_host_menu(shell(), Guests::Welcome));
    if (menu().button("Join a match")) shell().open(make_join_menu(shell()));
    if (menu().button("Replays")) shell().open(make_replays_menu(shell()));
    if (menu().button("Settings")) shell().open(make_settings_menu(shell()));
    if (page == nullptr && menu().button("Quit")) close();
  }

  bool started_ = false;
};

}  // namespace

std::unique_ptr<Screen> make_main_menu(Shell& shell) { return std::make_unique<MainMenu>(shell); }

}  // namespace mastaba
