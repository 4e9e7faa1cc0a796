#include <algorithm>
#include <array>

#include "client/match/match_screen.hpp"
#include "client/menus/file_list.hpp"
#include "client/menus/screens.hpp"
#include "sim/input_error.hpp"

namespace mastaba {
namespace {

constexpr std::array usual_bots{0, 1, 2, 3, 4, 5, 7, 11, 15, 31, 63};
constexpr std::array usual_places{2, 4, 8, 16, 32, 64};
constexpr std::array<std::string_view, 3> skill_labels{"Easy", "Normal", "Hard"};

// Those of the usual numbers that lie within the game's limits, and the limits themselves.
std::vector<int> within(std::span<const int> usual, int least, int most) {
  std::vector<int> offered;
  for (const int number : usual) offered.push_back(std::clamp(number, least, std::max(least, most)));
  offered.erase(std::ranges::unique(offered).begin(), offered.end());
  return offered;
}

class HostMenu final : public MenuScreen {
 public:
  HostMenu(Shell& shell, Guests guests) : MenuScreen(shell), has_guests_(guests == Guests::Welcome) {
    for (const MapOffer& map : shell.maps) {
      if (!map.training)
        maps_.push_back({std::string(map.name), std::string(map.label), std::string(map.about), true});
    }
    if (maps_.empty()) maps_.push_back({.label = std::string(shell.game.definition().default_map)});
    if (shell.system.page() == nullptr) add_own_maps();
    int most = 1;
    for (std::size_t mode = 0; mode < shell.game.definition().modes.size(); ++mode)
      most = std::max(most, shell.game.most_players(static_cast<ModeId>(mode)));
    const int least = shell.game.definition().players.least;
    offered_bots_ = within(usual_bots, has_guests_ ? 0 : least - 1, most - 1);
    offered_places_ = within(usual_places, least, most);
    options_.bots = std::clamp(has_guests_ ? 0 : 3, offered_bots_.front(), offered_bots_.back());
    options_.max_players = std::clamp(options_.max_players, offered_places_.front(), offered_places_.back());
  }

 private:
  struct Map {
    std::string name_or_path;
    std::string label;
    std::string about;
    bool is_built_in = false;
  };

  void add_own_maps() try {
    const std::filesystem::path folder = shell().system.folder(UserFolder::Data) / "maps";
    for (const ListedFile& file : newest_files({&folder, 1}, {".tmx", ".tmj"}))
      maps_.push_back({file.path.string(), file.path.stem().string(),
                       "Your own, from " + file.path.filename().string() + "."});
    map_hint_ = "Your own go in " + folder.string();
  } catch (const InputError& error) {
    map_hint_ = error.what();
  }

  Panel panel() const override {
    return {.heading = has_guests_ ? "Host a match" : "Play against bots",
            .width_px = 330,
            .top_px = below_logo_px};
  }

  void rows() override {
    if (menu().button("Start")) start();
    menu().hint(has_guests_ ? "Others on your network can then join your lobby" : "Nobody else can join");
    menu().section({});
    menu().choice("Map", map_, static_cast<int>(maps_.size()), maps_[map_].label);
    menu().hint(map_hint_);
    menu().note(maps_[map_].about, Menu::Tone::Quiet);
    number_row("Bots", options_.bots, offered_bots_);
    int skill = static_cast<int>(options_.bot_skill);
    menu().choice("Their skill", skill, skill_labels.size(), skill_labels[skill]);
    options_.bot_skill = static_cast<Skill>(skill);
    if (!has_guests_) return;
    number_row("Places", options_.max_players, offered_places_);
    menu().hint("For people, you among them");
    if (menu().text("Password", options_.password, max_password_bytes)) start();
    menu().hint("Leave it empty to admit anyone");
  }

  void number_row(std::string_view label, int& value, std::span<const int> offered) {
    auto index = static_cast<int>(std::ranges::find(offered, value) - offered.begin());
    if (menu().choice(label, index, static_cast<int>(offered.size()), std::to_string(value)))
      value = offered[index];
  }

  void welcome_guests() {
    options_.guests = shell().system.lan();
    options_.owner_secret = player_secret(shell().system);
    options_.server_name = shell().player_name() + "'s match";
    // Of the user's own maps, only the chosen one is read, since another may be broken.
    options_.offered_maps.clear();
    for (const Map& map : maps_) {
      if (map.is_built_in || map.name_or_path == options_.map)
        options_.offered_maps.push_back(map.name_or_path);
    }
  }

  void start() {
    options_.map = maps_[map_].name_or_path;
    try {
      if (has_guests_) welcome_guests();
      shell().open(std::make_unique<MatchScreen>(shell(), MatchPlan{.hosted = options_}));
    } catch (const InputError& error) {
      shell().open(
          make_notice(shell(), "Cannot host", error.what(),
                      "Mend the file or the variable that is named above, and start the game again."));
    }
  }

  bool has_guests_;
  std::vector<int> offered_bots_;
  std::vector<int> offered_places_;
  std::vector<Map> maps_;
  std::string map_hint_;
  int map_ = 0;
  OwnServerOptions options_;
};

}  // namespace

std::unique_ptr<Screen> make_host_menu(Shell& shell, Guests guests) {
  return std::make_unique<HostMenu>(shell, guests);
}

}  // namespace mastaba
