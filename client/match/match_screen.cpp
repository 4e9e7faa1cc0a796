#include "client/match/match_screen.hpp"

#include <algorithm>

#include "client/drawing/draw_level.hpp"
#include "client/match/leave_question.hpp"
#include "client/match/pause_menu.hpp"

namespace mastaba {
namespace {

constexpr Time longest_wait_for_follow = std::chrono::seconds{1};
constexpr Time shortest_shown_wait = std::chrono::milliseconds{400};
constexpr Colour veil_behind_menus = Colour::hex(0x171226).faded(0.55);

// Which way through the players a spectator asks to go.
int follow_direction(const SDL_Event& event) {
  if (event.type == SDL_KEYDOWN && event.key.repeat == 0) {
    const SDL_Scancode key = event.key.keysym.scancode;
    return int{key == SDL_SCANCODE_RIGHT || key == SDL_SCANCODE_N} -
           int{key == SDL_SCANCODE_LEFT || key == SDL_SCANCODE_B};
  }
  if (event.type != SDL_CONTROLLERBUTTONDOWN) return 0;
  const int button = event.cbutton.button;
  return int{button == SDL_CONTROLLER_BUTTON_DPAD_RIGHT || button == SDL_CONTROLLER_BUTTON_RIGHTSHOULDER} -
         int{button == SDL_CONTROLLER_BUTTON_DPAD_LEFT || button == SDL_CONTROLLER_BUTTON_LEFTSHOULDER};
}

}  // namespace

MatchScreen::MatchScreen(Shell& shell, MatchPlan plan)
    : shell_(shell),
      plan_(std::move(plan)),
      conditions_(std::make_shared<LinkConditions>(shell.plan.link)),
      overlay_(conditions_),
      status_panel_(shell.gui, shell.audio),
      camera_(shell.canvas.size()) {
  start();
}

void MatchScreen::start() {
  // A new server would end the match for the guests.
  if (link_ && link_->guests() > 0) {
    link_->rejoin();
  } else {
    link_.emplace(shell_.game, shell_.bots, plan_, shell_.player_name(), conditions_);
  }
  shell_.presenter.forget_effects();
  reported_.clear();
}

Screen::Keys MatchScreen::keys() const {
  if (link_->status().state == SessionState::Failed) return Keys::Menu;
  if (chat_.is_open()) return Keys::Text;
  return link_->in_play() ? Keys::Play : Keys::Waiting;
}

void MatchScreen::handle(const SDL_Event& event) {
  // Also while reconnecting, which the overlay's own sliders may have caused.
  if (event.type == SDL_KEYDOWN && event.key.keysym.scancode == SDL_SCANCODE_F3 && event.key.repeat == 0)
    overlay_.toggle();
  if (keys() == Keys::Menu || keys() == Keys::Waiting) return;
  if (chat_.is_open()) {
    if (const auto text = chat_.handle(event)) say(*text);
  } else if (shell_.controls.sample("menu").pressed) {
    shell_.open(make_pause_menu(shell_, *this));
  } else if (shell_.controls.sample("chat").pressed) {
    chat_.open();
  } else if (const int direction = follow_direction(event); direction != 0 && plan_.spectate) {
    follow_another(direction);
  }
}

void MatchScreen::leave() {
  if (link_->guests() > 0) {
    shell_.open(make_leave_question(shell_, *this, Leaving::Match));
  } else {
    shell_.go_home(*this);
  }
}

bool MatchScreen::delays_closing() {
  if (link_->guests() == 0) return false;
  shell_.open(make_leave_question(shell_, *this, Leaving::Program));
  return true;
}

void MatchScreen::say(const std::string& text) {
  if (!link_->in_play() || !link_->session()->say(text)) chat_.add({"not sent", text}, now_);
}

void MatchScreen::copy_invitation() {
  const std::optional<std::string> invitation = link_->invitation();
  if (!invitation) return;
  SDL_SetClipboardText(invitation->c_str());
  shell_.plan.report("the invitation is " + *invitation);
  chat_.add({"notice", "The invitation is copied. Friends paste it under Join a match."}, now_);
}

void MatchScreen::follow_another(int direction) {
  if (!link_->in_play()) return;
  ClientSession& session = *link_->session();
  // Not by rank, which changes under the user's hands.
  std::vector<EntityId> players;
  for (const Standing& standing : session.leaderboard().leaders) players.push_back(standing.entity);
  if (players.empty()) return;
  std::ranges::sort(players, {}, &EntityId::index);
  const EntityId from =
      asked_to_follow_ && now_ - asked_at_ < longest_wait_for_follow ? asked_to_follow_ : session.focus();
  const auto place = std::ranges::find(players, from) - players.begin();
  asked_to_follow_ = players[(place + direction + std::ssize(players)) % std::ssize(players)];
  asked_at_ = now_;
  session.follow(asked_to_follow_);
}

void MatchScreen::update(Time now) {
  now_ = now;
  if (LocalHost* host = link_->host()) host->want_pause(!shell_.on_top(*this));
  link_->update(now, [this] { return shell_.presenter.input(shell_.controls, player_view()); });
  events_.clear();
  if (ClientSession* session = link_->session()) {
    session->want_full_leaderboard(plan_.spectate || shell_.controls.held("scoreboard"));
    session->take_events(events_);
    send_commands(*session);
    read_chat(*session);
    overlay_.record(now, *session, link_->transport());
  }
  note_changes();
}

PlayerView MatchScreen::player_view() {
  const ClientSession& session = *link_->session();
  PlayerView view{session.world(), session.self()};
  if (const std::optional<Point> mouse = shell_.controls.mouse()) {
    const Point place = view_corner_ + shell_.canvas.under_mouse(*mouse);
    view.mouse = {place.x, place.y};
  }
  return view;
}

void MatchScreen::send_commands(ClientSession& session) {
  if (!link_->in_play() || !session.world().alive(session.self())) return shell_.controls.forget_presses();
  for (const WorldCommand& command : shell_.presenter.commands(shell_.controls, player_view()))
    session.send(command);
}

void MatchScreen::read_chat(ClientSession& session) {
  std::vector<ChatLine> lines;
  session.take_chat(lines);
  for (const ChatLine& line : lines) chat_.add(line, now_);
  if (!lines.empty()) shell_.audio.play(InterfaceSound::Chat);
}

void MatchScreen::note_changes() {
  const auto tell = [this](std::string& last, const std::string& message) {
    if (std::exchange(last, message) == message || message.empty()) return;
    shell_.plan.report(message);
    if (link_->in_play()) chat_.add({"notice", message}, now_);
  };
  tell(reported_, link_->status().message);
  if (!link_->in_play()) return;
  if (link_->host() != nullptr) tell(host_warning_, link_->host()->status().message);
  if (std::exchange(has_played_, true)) return;
  if (plan_.map_to_open) copy_invitation();
  if (link_->host() != nullptr) {
    shell_.plan.report("hosting on port " + std::to_string(link_->host()->status().address.port));
  } else if (!shell_.at_bottom(*this)) {
    shell_.settings().remember_server(plan_.destination.server);
    shell_.save_settings();
  }
}

std::string MatchScreen::key_name(std::string_view action) const {
  if (action != "follow") return shell_.controls.name_of(action);
  return shell_.controls.last_device() == Device::Pad ? "D-pad" : "Left / Right";
}

bool MatchScreen::draw_picture(Time now) {
  ClientSession* session = link_->session();
  // Between two maps the canvas stays dark, so that the title does not flash by.
  if (session == nullptr || !session->has_world()) return has_played_;
  Canvas& canvas = shell_.canvas;
  Scene scene{.stage = session->stage(),
              .world = session->drawn_world(now),
              .leaderboard = session->leaderboard(),
              .events = events_,
              .play_ticks = [session](EntityId entity) { return session->drawn_play_ticks(entity); },
              .self = session->self(),
              .focus = session->focus(),
              .seconds = std::chrono::duration<double>(now).count(),
              .wants_scoreboard = shell_.controls.held("scoreboard"),
              .shake = shell_.settings().shake,
              .flashes = shell_.settings().flashes,
              .key_name = [this](std::string_view action) { return key_name(action); }};
  overlay_.note_picture(scene.world, draw_level(canvas, camera_, shell_.presenter, scene));
  view_corner_ = {scene.view.x, scene.view.y};
  shell_.audio.play(shell_.presenter.cues(scene), scene.view);
  if (link_->in_play() && shell_.on_top(*this)) {
    shell_.presenter.draw_hud(canvas, scene);
  } else {
    canvas.fill({0, 0, canvas.size().x, canvas.size().y}, veil_behind_menus);
  }
  chat_.draw(canvas, now);
  if (chat_.is_open()) shell_.gui.input().place_input_method(chat_.cursor_in_window());
  return true;
}

void MatchScreen::show() {
  if (link_->status().state != SessionState::Failed && link_->session() != nullptr)
    overlay_.show(*link_->session());
  if (link_->in_play()) {
    played_at_ = now_;
    return;
  }
  // A change of map is mostly over before anyone could read of it.
  const bool failed = link_->status().state == SessionState::Failed;
  if (has_played_ && !failed && now_ - played_at_ < shortest_shown_wait) return;
  const StatusPanel::Choice choice = status_panel_.show(*link_, plan_);
  if (choice == StatusPanel::Choice::Leave && link_->guests() > 0) {
    leave();
  } else if (choice == StatusPanel::Choice::Leave) {
    close();
  }
  if (choice == StatusPanel::Choice::TryAgain) start();
}

bool MatchScreen::ends_well(bool time_ran_out) {
  const SessionState state = link_->status().state;
  if (time_ran_out && (state == SessionState::Connecting || state == SessionState::Reconnecting)) {
    shell_.plan.report("the time ran out with no answer from " + plan_.destination.server);
    return false;
  }
  return state != SessionState::Failed;
}

}  // namespace mastaba
