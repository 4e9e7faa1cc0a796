#include "client/match/status_panel.hpp"

#include <fmt/core.h>

namespace mastaba {
namespace {

constexpr float status_width_px = 400;

struct FailureWords {
  std::string_view heading;
  std::string_view advice;  // what to try
};

FailureWords words_for(SessionFailure failure) {
  switch (failure) {
    case SessionFailure::NoAnswer:
      return {"No answer",
              "Check the address and the port, that the server is running, and that no firewall blocks UDP."};
    case SessionFailure::PasswordNeeded:
      return {"Password", "Whoever runs the server can tell you the password."};
    case SessionFailure::WrongPassword:
      return {"Wrong password", "Capitals count. After many wrong tries, wait a minute."};
    case SessionFailure::Token:
      return {"Not admitted", "Ask the server's matchmaker for a new token."};
    case SessionFailure::ServerKey:
      return {"Unknown key", "Ask whoever runs the server for its key before you go on."};
    case SessionFailure::OtherGame:
      return {"Another game", "Check the address and the port, or start that game's own client."};
    case SessionFailure::OtherVersion:
      return {"Another version", "Update this program or the server, whichever is older."};
    case SessionFailure::UnknownRoom:
      return {"No such room", "Check its spelling, or choose one from the server's list under Join."};
    case SessionFailure::Full:
      return {"No place left", "Try again when somebody has left, or choose another room."};
    case SessionFailure::Replaced:
      return {"Playing elsewhere", "To play in two windows, give each its own name in the settings."};
    case SessionFailure::SentAway:
      return {"Sent away", "Choose another room or server, or ask whoever runs this one."};
    case SessionFailure::BadData:
      return {"Faulty server", "Try again. If it happens again, show this to whoever runs the server."};
    case SessionFailure::HostLeft:
      return {"Match ended", "Join another match, or try again if the host starts a new one."};
    case SessionFailure::RuleFailed:
      return {"A rule failed", "This is a bug in the game. Please show this message to its makers."};
    case SessionFailure::None:
    case SessionFailure::Other:
      break;
  }
  return {"Cannot play", "Try again, or ask whoever runs the server."};
}

// The session's own message then names an address that only stands for the server's URL.
bool page_got_no_answer(const MatchLink& link) {
  return link.is_in_page() && link.status().failure == SessionFailure::NoAnswer;
}

FailureWords words_for_link(const MatchLink& link, const MatchPlan& plan) {
  if (page_got_no_answer(link))
    return {"No answer",
            "Check the link, that the server runs with --web, and that a proxy passes WebSockets."};
  if (!link.failed_outside_session()) return words_for(link.status().failure);
  if (link.state() == MatchLink::State::HostFailed)
    return {"The match failed", "Please show this message to the game's makers."};
  if (!plan.hosted)
    return {"Cannot connect", "Check the address, your network, and any file that is named above."};
  return {"Cannot host",
          "Mend any map that is named above. Otherwise close other windows of the game, and check that the "
          "disk has room and can be written to."};
}

// Writes the key in groups of digits, so that two people can compare it.
std::string spaced_key_text(const Key& key) {
  constexpr std::size_t group_digits = 8;
  const std::string digits = key_text(key);
  std::string text;
  for (std::size_t at = 0; at < digits.size(); at += group_digits)
    text += digits.substr(at, group_digits) + " ";
  return text;
}

}  // namespace

StatusPanel::Choice StatusPanel::show(MatchLink& link, MatchPlan& plan) {
  if (!link.failed()) return show_progress(link, plan);
  if (link.status().failure == SessionFailure::ServerKey && link.changed_key())
    return show_changed_key(*link.changed_key(), plan);
  return show_failure(link, plan);
}

StatusPanel::Choice StatusPanel::show_progress(MatchLink& link, const MatchPlan& plan) {
  const SessionStatus& status = link.status();
  const auto begin = [&](std::string_view heading, const std::string& what) {
    menu_.begin({.heading = heading, .back = "Leave", .width_px = status_width_px, .top_px = below_logo_px});
    menu_.note(what);
  };
  const std::string server = plan.hosted ? "your own server" : plan.destination.server;
  std::optional<double> share;
  if (link.state() == MatchLink::State::AwaitingCause) {
    begin("Stopping", "The match has stopped. Finding out why…");
  } else if (status.state == SessionState::Reconnecting) {
    begin("Reconnecting", as_sentence(status.message));
    menu_.note("The game goes on by itself when the server answers. Your place is kept for a minute.",
               Menu::Tone::Quiet);
  } else if (status.state == SessionState::Downloading) {
    constexpr std::size_t kib = 1024;
    const std::size_t total = status.download_total_bytes;
    begin("Downloading the map",
          total == 0 ? "Asking " + server + " for it…"
                     : fmt::format("{} of {} KiB", status.downloaded_bytes / kib, (total + kib - 1) / kib));
    if (total > 0) share = static_cast<double>(status.downloaded_bytes) / static_cast<double>(total);
  } else if (link.session() != nullptr && link.session()->stage()) {
    begin("Entering the match", "The map is ready…");
  } else if (plan.hosted) {
    begin("Starting", "Setting up the match…");
  } else if (!status.message.empty()) {
    begin("Waiting for a place", as_sentence(status.message));
  } else {
    begin("Connecting", (link.session() == nullptr ? "Looking up " : "Waiting for ") + server + "…");
  }
  menu_.progress(share);
  const bool goes_back = menu_.end();
  return goes_back ? Choice::Leave : Choice::None;
}

StatusPanel::Choice StatusPanel::show_changed_key(const Key& key, MatchPlan& plan) {
  menu_.begin({.heading = "The key has changed", .width_px = status_width_px, .top_px = below_logo_px});
  menu_.note(plan.destination.server +
             " has another key than on your last visit. It may have been set up anew, or someone may be "
             "posing as it.");
  menu_.note(
      "An impostor would get your password and your chat. Ask whoever runs the server if this is its key "
      "now:",
      Menu::Tone::Alarm);
  menu_.note(spaced_key_text(key), Menu::Tone::Quiet);
  const bool leaves = menu_.button("Do not connect");
  const bool trusts = menu_.button("Trust the new key and connect");
  menu_.hint("The old key is then forgotten");
  const bool goes_back = menu_.end();
  if (leaves || goes_back) return Choice::Leave;
  if (!trusts) return Choice::None;
  plan.new_key = key;
  menu_.focus_first();
  return Choice::TryAgain;
}

StatusPanel::Choice StatusPanel::show_failure(const MatchLink& link, MatchPlan& plan) {
  const SessionStatus& status = link.status();
  const FailureWords words = words_for_link(link, plan);
  // The room has refused the user as a spectator too, so the next try is as a player again.
  if (std::exchange(plan.queues, false)) plan.spectate = false;
  menu_.begin({.heading = words.heading, .width_px = status_width_px, .top_px = below_logo_px});
  menu_.note(page_got_no_answer(link) ? plan.destination.server : as_sentence(status.message));
  menu_.note(words.advice, Menu::Tone::Quiet);
  bool again = false;
  if (status.failure == SessionFailure::PasswordNeeded || status.failure == SessionFailure::WrongPassword)
    again = menu_.text("Password", plan.password, max_password_bytes, true);
  again |= menu_.button(status.failure == SessionFailure::PasswordNeeded ? "Join" : "Try again");
  if (status.failure == SessionFailure::Full && !plan.spectate &&
      menu_.button("Watch, and wait for a place")) {
    plan.spectate = true;
    plan.queues = true;
    again = true;
  }
  const bool is_bug =
      status.failure == SessionFailure::RuleFailed || (link.failed_outside_session() && plan.hosted);
  if (is_bug && menu_.button("Copy the message")) SDL_SetClipboardText(status.message.c_str());
  if (menu_.end()) return Choice::Leave;
  if (again) menu_.focus_first();
  return again ? Choice::TryAgain : Choice::None;
}

}  // namespace mastaba
