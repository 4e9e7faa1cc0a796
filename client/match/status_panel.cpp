#include "client/match/status_panel.hpp"

#include <fmt/core.h>

namespace mastaba {
namespace {

constexpr float status_width_px = 400;

}  // namespace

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

StatusPanel::Choice StatusPanel::show(MatchLink& link, MatchPlan& plan) {
  return link.status().state == SessionState::Failed ? show_failure(link, plan) : show_progress(link, plan);
}

StatusPanel::Choice StatusPanel::show_progress(MatchLink& link, const MatchPlan& plan) {
  const SessionStatus& status = link.status();
  const auto begin = [&](std::string_view heading, const std::string& what) {
    menu_.begin({.heading = heading, .back = "Leave", .width_px = status_width_px, .top_px = below_logo_px});
    menu_.note(what);
  };
  const std::string server = plan.hosted ? "your own server" : plan.destination.server;
  std::optional<double> share;
  if (status.state == SessionState::Reconnecting) {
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
  return menu_.end() ? Choice::Leave : Choice::None;
}

StatusPanel::Choice StatusPanel::show_failure(const MatchLink& link, MatchPlan& plan) {
  const SessionStatus& status = link.status();
  FailureWords words = words_for(status.failure);
  if (link.failed_early()) {
    words =
        plan.hosted
            ? FailureWords{"Cannot host",
                           "Mend any map that is named above. Otherwise close other windows of the game, and "
                           "check that the disk has room and can be written to."}
            : FailureWords{"Cannot connect",
                           "Check the address, your network, and any file "
                           "that is named above."};
  }
  menu_.begin({.heading = words.heading, .width_px = status_width_px, .top_px = below_logo_px});
  menu_.note(as_sentence(status.message));
  menu_.note(words.advice, Menu::Tone::Quiet);
  bool again = false;
  if (status.failure == SessionFailure::PasswordNeeded || status.failure == SessionFailure::WrongPassword)
    again = menu_.text("Password", plan.password, max_password_bytes, true);
  again = menu_.button(status.failure == SessionFailure::PasswordNeeded ? "Join" : "Try again") || again;
  if (menu_.end()) return Choice::Leave;
  if (again) menu_.focus_first();
  return again ? Choice::TryAgain : Choice::None;
}

}  // namespace mastaba
