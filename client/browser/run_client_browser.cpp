// The client's life in a page. `main` sets it up and returns, and the page then calls the functions at the
// end.

#include <SDL.h>

#include <cstdio>

#include "client/browser/page_system.hpp"
#include "client/browser/touch_layout.hpp"
#include "client/client_app.hpp"
#include "client/lettering/line_setter.hpp"
#include "client/match/match_screen.hpp"
#include "client/menus/screens.hpp"
#include "client/replay/replay_screen.hpp"
#include "mastaba/programs.hpp"
#include "net/protocol/invitation.hpp"
#include "platform/clock.hpp"
#include "text/unicode/user_text.hpp"
#include "text/utf8.hpp"

namespace mastaba {
namespace {

// What the page shows over the picture. page.js has the same numbers.
enum class PageState : std::uint8_t { Failed, Menu, Play, Text, Password };

RunPlan plan_of_page() {
  RunPlan plan{.report = [](const std::string& line) { std::puts(line.c_str()); }};
  const std::string name = clean_text(page::call("in_query", "name"), Settings::max_name_bytes);
  if (!name.empty()) plan.name = name;
  plan.asks_name = !plan.name;
  return plan;
}

class PageClient {
 public:
  PageClient(const Game& game, BotSupport bots, Presenter& presenter)
      : bots_(std::move(bots)),
        system_(game, bots_),
        shell_(game, system_, presenter, plan_of_page()),
        app_(shell_, make_main_menu(shell_)) {
    page::call("set_touch_layout", touch_layout(shell_.controls.keymap().defaults()));
    follow_link();
  }

  PageState frame(bool is_seen) {
    if (!is_seen) {
      app_.update_unseen(monotonic_now());
      return PageState::Menu;
    }
    if (!problem_.empty() && !shell_.screens().empty() && !shell_.restacking()) {
      shell_.open(make_notice(shell_, "This link", problem_, "Ask for it again, and open the whole of it."));
      problem_.clear();
    }
    app_.frame(monotonic_now());
    shell_.window.present();
    pass_clipboard_on();
    show_room_in_address();
    if (const std::optional<Secrecy> field = shell_.gui.input().take_edited_field())
      return field == Secrecy::Secret ? PageState::Password : PageState::Text;
    return app_.keys() == Screen::Keys::Play ? PageState::Play : PageState::Menu;
  }

  void touch(int position, double travel) {
    shell_.controls.touch(position, travel);
    // Screens look at their actions whenever an event comes.
    SDL_Event event{.type = SDL_USEREVENT};
    SDL_PushEvent(&event);
  }

  void watch(const std::filesystem::path& recording) {
    try {
      shell_.open(make_replay_screen(
          shell_, std::make_unique<ReplayPlayer>(shell_.game, Recording::read(recording))));
    } catch (const InputError& error) {
      shell_.open(make_replay_failure(shell_, error.what()));
    }
  }

  Tick snapshot_tick() const {
    MatchLink* const link = match_link();
    return link != nullptr && link->in_play() ? link->session()->received_world().tick() : -1;
  }

  void save() { shell_.save_settings(); }

 private:
  MatchLink* match_link() const {
    for (const auto& screen : shell_.screens()) {
      if (auto* match = dynamic_cast<MatchScreen*>(screen.get())) return &match->link();
    }
    return nullptr;
  }

  // So that a reload leads back to the room, and the address bar holds its invitation.
  void show_room_in_address() {
    const MatchLink* const link = match_link();
    if (link != nullptr && !link->in_play()) return;
    std::string invitation = link != nullptr ? link->invitation().value_or("") : "";
    if (invitation == shown_invitation_) return;
    page::call("show_invitation", invitation);
    shown_invitation_ = std::move(invitation);
  }

  void follow_link() try {
    const std::string home = system_.page()->home_server();
    const std::optional<Invitation> invitation = Invitation::find_in(page::call("fragment"));
    shell_.plan.first_token = page::call("token_in_link");
    if (invitation) {
      shell_.plan.first_destination = {invitation->address, invitation->room, invitation->server_key, home};
    } else if (!home.empty()) {
      shell_.plan.first_destination = {.server = home, .room = page::call("in_query", "room")};
    }
  } catch (const InputError& error) {
    problem_ = as_sentence(error.what());
  }

  // SDL's clipboard is its own in a browser.
  static void pass_clipboard_on() {
    if (SDL_HasClipboardText() == SDL_FALSE) return;
    const SdlPointer<char, SDL_free> text(SDL_GetClipboardText());
    page::call("copy", text.get());
    SDL_SetClipboardText("");
  }

  BotSupport bots_;
  PageSystem system_;
  Shell shell_;
  ClientApp app_;
  std::string problem_;
  std::string shown_invitation_;
};

std::optional<PageClient> page_client;

// An exception must not leave the module, where it would lose its message.
template <class Step>
PageState guarded(Step step) try {
  return step();
} catch (const std::exception& error) {
  page::call("fail", error.what());
  return PageState::Failed;
}

void push_key(SDL_Scancode key) {
  for (const SDL_EventType type : {SDL_KEYDOWN, SDL_KEYUP}) {
    SDL_Event event{.key = {.type = type, .keysym = {.scancode = key, .sym = SDL_GetKeyFromScancode(key)}}};
    SDL_PushEvent(&event);
  }
}

}  // namespace

int run_client(int /*argc*/, const char* const* /*argv*/, const Game& game, const BotSupport& bots,
               Presenter& presenter) {
  const PageState state = guarded([&] {
    page_client.emplace(game, bots, presenter);
    return PageState::Menu;
  });
  return state == PageState::Failed ? 1 : 0;
}

int detail::fail_to_start(const char* /*program*/, const char* cause) {
  page::call("fail", cause);
  return 1;
}

extern "C" {

// The page loads the font before `main` runs.
const char* mastaba_font() { return built_in_font().data(); }
std::size_t mastaba_font_bytes() { return built_in_font().size(); }

int mastaba_frame(int is_seen) {
  return static_cast<int>(guarded([&] { return page_client->frame(is_seen != 0); }));
}

void mastaba_touch(int position, double travel) { page_client->touch(position, travel); }

// From the system's keyboard, one letter at a time. Backspace, Enter and Escape go by their codes in ASCII.
void mastaba_type(char32_t letter) {
  if (letter == '\b' || letter == '\r' || letter == 0x1B) {
    push_key(SDL_GetScancodeFromKey(static_cast<SDL_Keycode>(letter)));
    return;
  }
  std::string text;
  append_utf8(text, letter);
  SDL_Event event{.text = {.type = SDL_TEXTINPUT}};
  text.copy(event.text.text, sizeof event.text.text - 1);
  SDL_PushEvent(&event);
}

// The page has put the user's file there.
void mastaba_watch() { page_client->watch("/recording.mrec"); }

void mastaba_save() { page_client->save(); }

// Of the newest snapshot, or -1 outside a match.
double mastaba_snapshot_tick() { return static_cast<double>(page_client->snapshot_tick()); }
}

}  // namespace mastaba
