#include "client/match/match_screen.hpp"

#include "client/match/match_menus.hpp"

namespace mastaba {
namespace {

constexpr Time shortest_shown_wait = std::chrono::milliseconds{400};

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
      viewer_(shell),
      status_panel_(shell.gui, shell.audio),
      ui_(shell) {
  start();
}

void MatchScreen::start() {
  // A new server would end the match for the guests.
  if (link_ && link_->guests() > 0) {
    link_->rejoin(plan_.spectate);
  } else {
    link_.emplace(shell_.game, shell_.system, plan_, shell_.player_name(), viewer_.link_conditions());
  }
  viewer_.reset();
  ui_.take_commands();
  told_status_.clear();
}

Screen::Keys MatchScreen::keys() const {
  if (link_->failed()) return Keys::Menu;
  if (chat_.is_open()) return Keys::Text;
  if (!link_->in_play()) return Keys::Waiting;
  return ui_.has_focus() ? Keys::Menu : Keys::Play;
}

bool MatchScreen::intercept(const SDL_Event& event) { return ui_.intercept(event); }

void MatchScreen::handle(const SDL_Event& event) {
  // F3 also works while reconnecting, which the overlay's own sliders may have caused.
  if (event.type == SDL_KEYDOWN && event.key.keysym.scancode == SDL_SCANCODE_F3 && event.key.repeat == 0)
    viewer_.overlay().toggle();
  if (const std::optional<Control> press = shell_.controls.last_press(); press && !chat_.is_open())
    ui_.note_press(*press);
  if (keys() == Keys::Menu || keys() == Keys::Waiting) return;
  if (chat_.is_open()) {
    if (const auto text = chat_.handle(event)) say(*text);
  } else if (shell_.controls.sample("menu").pressed) {
    shell_.open(make_pause_menu(shell_, *this));
  } else if (shell_.controls.sample("chat").pressed) {
    chat_.open(ChatBox::To::Everyone);
  } else if (shell_.game.has_teams() && shell_.controls.sample("team_chat").pressed) {
    chat_.open(ChatBox::To::Team);
  } else if (shell_.controls.sample("ballot_yes").pressed) {
    vote(Order::Action::VoteYes);
  } else if (shell_.controls.sample("ballot_no").pressed) {
    vote(Order::Action::VoteNo);
  } else if (const int direction = follow_direction(event); direction != 0 && plan_.spectate) {
    follow_another(direction);
  }
}

void MatchScreen::vote(Order::Action answer) {
  if (link_->session()->room().vote) link_->session()->order({answer});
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
  const bool sent = link_->in_play() && link_->session()->say(text, chat_.to() == ChatBox::To::Team);
  if (!sent) chat_.add({"not sent", text}, now_);
}

void MatchScreen::copy_invitation() {
  const std::optional<std::string> invitation = link_->invitation();
  if (!invitation) return;
  SDL_SetClipboardText(invitation->c_str());
  shell_.plan.report("the invitation is " + *invitation);
  chat_.add_notice(
      is_page_url(invitation->substr(0, invitation->find('#')))
          ? "The invitation is copied. Friends open it in a browser, or paste it under Join a match."
          : "The invitation is copied. Friends paste it under Join a match.",
      now_);
}

void MatchScreen::follow_another(int direction) {
  if (!link_->in_play()) return;
  SessionFeed feed(*link_->session());
  viewer_.follow_another(feed, direction);
}

void MatchScreen::update(Time now) {
  now_ = now;
  if (OwnServer* host = link_->host()) host->want_pause(!shell_.on_top(*this));
  link_->update(now, [this] { return sample_input(); });
  if (ClientSession* session = link_->session()) {
    follow_room(*session);
    session->want_full_leaderboard(plan_.spectate || shell_.controls.held("scoreboard"));
    SessionFeed feed(*session);
    viewer_.update(feed, now);
    if (!has_player()) shell_.controls.forget_presses();
    read_chat(*session);
    viewer_.overlay().record(now, *session, link_->transport());
  }
  tell_if_new(told_status_, link_->status().message);
  if (!link_->in_play()) return;
  if (const OwnServer* host = link_->host()) tell_if_new(told_host_warning_, host->status().message);
  if (!last_played_at_) on_first_play();
  last_played_at_ = now;
}

void MatchScreen::follow_room(ClientSession& session) {
  if (!link_->failed()) plan_.spectate = session.spectates();
  if (link_->in_play()) plan_.queues = false;
  session.want_roster(!shell_.on_top(*this) || shell_.controls.held("scoreboard"));
  signs_.update(session.stats(), now_);
  const bool is_free = shell_.on_top(*this) && !shell_.restacking() && !chat_.is_open();
  if (session.room().waits && link_->in_play() && is_free) shell_.open(make_lobby_menu(shell_, *this));
}

PlayerView MatchScreen::player_view() {
  const ClientSession& session = *link_->session();
  PlayerView view{session.world(), session.self()};
  if (const std::optional<Point> mouse = shell_.controls.mouse()) {
    const Point place = viewer_.in_level(*mouse);
    view.mouse = {place.x, place.y};
  }
  return view;
}

bool MatchScreen::has_player() {
  return link_->in_play() && link_->session()->world().alive(link_->session()->self());
}

// A command that is sent from here belongs to the tick that is being sampled.
Payload MatchScreen::sample_input() {
  ClientSession& session = *link_->session();
  const Payload input = shell_.presenter.input(shell_.controls, player_view());
  const std::vector<WorldCommand> ordered = shell_.presenter.commands(shell_.controls, player_view());
  for (const WorldCommand& command : ui_.take_commands()) session.send(command);
  for (const WorldCommand& command : ordered) session.send(command);
  return input;
}

void MatchScreen::read_chat(ClientSession& session) {
  std::vector<ChatLine> lines;
  session.take_chat(lines);
  for (const ChatLine& line : lines) chat_.add(line, now_);
  std::vector<std::string> notices;
  session.chat().take_notices(notices);
  for (std::string& notice : notices) chat_.add_notice(std::move(notice), now_);
  if (!lines.empty()) shell_.audio.play(InterfaceSound::Chat);
}

void MatchScreen::tell_if_new(std::string& last_told, const std::string& message) {
  if (message != last_told && !message.empty()) {
    shell_.plan.report(message);
    if (link_->in_play()) chat_.add_notice(message, now_);
  }
  last_told = message;
}

void MatchScreen::on_first_play() {
  if (plan_.map_to_open) copy_invitation();
  if (const OwnServer* host = link_->host()) {
    if (const std::optional<Address> address = host->status().guest_address)
      shell_.plan.report("hosting on port " + std::to_string(address->port));
  } else if (!shell_.at_bottom(*this)) {
    const bool goes_by_page = shell_.system.page() != nullptr && !plan_.destination.page.empty();
    shell_.settings().remember_server(goes_by_page ? plan_.destination.page : plan_.destination.server);
    shell_.save_settings();
  }
}

bool MatchScreen::draw_picture(Time now) {
  ClientSession* session = link_->session();
  // Between two maps the canvas stays dark, so that the title does not flash by.
  if (session == nullptr || !session->has_world()) {
    ui_.hide();
    return last_played_at_.has_value();
  }
  SessionFeed feed(*session);
  const bool uncovered = link_->in_play() && shell_.on_top(*this);
  viewer_.draw(feed, uncovered ? MatchViewer::Foreground::Hud : MatchViewer::Foreground::Dimmed,
               [this](const Scene& scene) { draw_ui(scene); });
  signs_.draw(shell_.canvas, *session, shell_.controls);
  chat_.draw(shell_.canvas, now);
  if (chat_.is_open()) shell_.gui.input().place_input_method(chat_.cursor_in_window());
  return true;
}

void MatchScreen::draw_ui(const Scene& scene) {
  if (!has_player() || !scene.world.alive(scene.self) || !shell_.on_top(*this)) {
    ui_.hide();
    return;
  }
  ui_.draw(scene);
  if (ui_.refuses_to_close()) shell_.open(make_pause_menu(shell_, *this));
  if (ui_.text_cursor() && !chat_.is_open()) shell_.gui.input().place_input_method(*ui_.text_cursor());
}

void MatchScreen::show() {
  if (!link_->failed() && link_->session() != nullptr) viewer_.overlay().show(*link_->session());
  // A change of map is mostly over before anyone could read of it.
  const bool has_just_played = last_played_at_ && now_ - *last_played_at_ < shortest_shown_wait;
  if (has_just_played && !link_->failed()) return;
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
