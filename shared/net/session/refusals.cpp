#include "net/session/refusals.hpp"

#include "text/utf8.hpp"

namespace mastaba {

std::string printable(std::string_view text) {
  std::string shown(utf8_prefix(text, max_farewell_bytes));
  const bool keeps_accents = is_utf8(shown);
  for (std::size_t i = 0; i < shown.size(); ++i) {
    const auto code = static_cast<unsigned char>(shown[i]);
    if (code < ' ' || code == 0x7F || (code > 0x7F && !keeps_accents)) {
      shown[i] = '?';
    } else if (code == 0xC2 && static_cast<unsigned char>(shown[i + 1]) < 0xA0) {
      shown.replace(i, 2, "?");  // a control character from U+0080 on
    }
  }
  return shown;
}

SessionFailure failure_for(wire::Reason reason, bool gave_password) {
  switch (reason) {
    case wire::Reason::ProtocolVersion:
      return SessionFailure::OtherVersion;
    case wire::Reason::OtherGame:
      return SessionFailure::OtherGame;
    case wire::Reason::UnknownRoom:
      return SessionFailure::UnknownRoom;
    case wire::Reason::Full:
    case wire::Reason::Overloaded:
      return SessionFailure::Full;
    case wire::Reason::Replaced:
      return SessionFailure::Replaced;
    case wire::Reason::Password:
      return gave_password ? SessionFailure::WrongPassword : SessionFailure::PasswordNeeded;
    case wire::Reason::TooManyGuesses:
      return SessionFailure::WrongPassword;
    case wire::Reason::HostLeft:
      return SessionFailure::HostLeft;
    case wire::Reason::ShuttingDown:
    case wire::Reason::Kicked:
    case wire::Reason::Banned:
    case wire::Reason::RoomClosed:
    case wire::Reason::Draining:
      return SessionFailure::SentAway;
    case wire::Reason::Token:
      return SessionFailure::Token;
    default:
      return SessionFailure::Other;
  }
}

bool refusal_may_pass(wire::Reason reason, ClientProgress progress) {
  switch (reason) {
    case wire::Reason::Overloaded:
    case wire::Reason::TooManyGuesses:
      return true;
    // Its own last connection may still hold the place, or the server may have restarted without its seat.
    // A client that is told this in the middle of play has lost its place to an admin's change.
    case wire::Reason::Full:
    case wire::Reason::Draining:
      return progress.has_played && !progress.admitted;
    // The link has been good enough before.
    case wire::Reason::TooSlow:
      return progress.has_played;
    default:
      return false;
  }
}

}  // namespace mastaba
