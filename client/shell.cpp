#include "client/shell.hpp"

#include <algorithm>

#include "client/lettering/system_font.hpp"
#include "text/unicode/user_text.hpp"

namespace mastaba {
namespace {

// The frames in which ImGui measures a new panel.
constexpr int settling_frames = 2;

// A game that has an action of that name, or on that key, keeps it. The menu can vote too.
void add_vote_action(std::vector<Action>& actions, std::string_view name, std::string_view label,
                     Control key) {
  if (std::ranges::count(actions, name, &Action::name) > 0) return;
  const bool is_taken = std::ranges::any_of(
      actions, [&](const Action& action) { return std::ranges::count(action.controls, key) > 0; });
  actions.push_back({name, label, is_taken ? std::vector<Control>() : std::vector{key}});
}

std::vector<Action> with_client_actions(const Game& game, std::vector<Action> actions) {
  if (game.has_teams()) actions.push_back({"team_chat", "Team chat", {SDL_SCANCODE_T}});
  actions.insert(actions.end(), {{"chat", "Chat", {SDL_SCANCODE_RETURN, SDL_SCANCODE_KP_ENTER}},
                                 {"scoreboard", "Scores", {SDL_SCANCODE_TAB, SDL_CONTROLLER_BUTTON_BACK}},
                                 {"menu", "Menu", {SDL_SCANCODE_ESCAPE, SDL_CONTROLLER_BUTTON_START}, true},
                                 {"full_screen", "Full screen", {SDL_SCANCODE_F11}, true},
                                 {"overlay", "Overlay", {SDL_SCANCODE_F3}, true}});
  add_vote_action(actions, "ballot_yes", "Vote yes", SDL_SCANCODE_F1);
  add_vote_action(actions, "ballot_no", "Vote no", SDL_SCANCODE_F2);
  return actions;
}

std::vector<MapOffer> maps_on_offer(const Game& game, const Presenter& presenter) {
  std::vector<MapOffer> maps(presenter.maps().begin(), presenter.maps().end());
  if (!maps.empty()) return maps;
  for (const EmbeddedFile& file : game.definition().maps) {
    if (!map_name(file).empty()) maps.push_back({map_name(file), map_name(file)});
  }
  return maps;
}

}  // namespace

Shell::Shell(const Game& its_game, ClientSystem& its_system, Presenter& its_presenter, RunPlan its_plan)
    : game(its_game),
      system(its_system),
      presenter(its_presenter),
      plan(std::move(its_plan)),
      maps(maps_on_offer(game, presenter)),
      settings_file(SettingsFile::of_game(system, presenter.title())),
      window(presenter.title(), Point::of(game.definition().view_size),
             /*has_least_size=*/system.page() == nullptr),
      canvas(window.renderer(), window.view_size(), presenter.sprites()),
      gui(window.renderer(), window.view_size()),
      controls(with_client_actions(game, presenter.actions()), settings().bindings),
      audio(presenter.sounds(),
            system.page() != nullptr ? Audio::page_buffer_frames : Audio::usual_buffer_frames) {
  find_system_font = std::bind_front(&ClientSystem::font_with, &system);
  settings_file.check_bindings(controls.keymap().actions());
  report_settings_problem();
  apply_settings();
}

Shell::~Shell() { find_system_font = nullptr; }

void Shell::go_home(Screen& leaving) {
  leaving.close();
  if (screens_.size() > 1) screens_[1]->close();
}

void Shell::close_above(const Screen& staying) {
  for (std::size_t place = 1; place < screens_.size(); ++place) {
    if (screens_[place - 1].get() == &staying) screens_[place]->close();
  }
}

bool Shell::restacking() const { return opening_ || std::ranges::any_of(screens_, &Screen::closed); }

void Shell::restack() {
  if (!restacking()) return;
  while (std::ranges::any_of(screens_, &Screen::closed)) screens_.pop_back();
  if (opening_) screens_.push_back(std::move(opening_));
  gui.input().hold_events(settling_frames);
}

std::string Shell::label_of_map(const std::string& name) const {
  const auto built_in = std::ranges::find(maps, name, &MapOffer::name);
  return built_in != maps.end() ? std::string(built_in->label) : clean_text(name, MapPage::max_name_bytes);
}

void Shell::apply_settings() {
  audio.set_volumes(settings().volumes);
  if (WebPage* page = system.page()) {
    page->set_full_screen(settings().full_screen);
  } else {
    window.set_full_screen(settings().full_screen);
  }
}

void Shell::save_settings() {
  settings_file.save();
  report_settings_problem();
}

void Shell::report_settings_problem() {
  const std::string& problem = settings_file.problem();
  if (problem != reported_problem_ && !problem.empty()) plan.report(problem);
  reported_problem_ = problem;
}

}  // namespace mastaba
