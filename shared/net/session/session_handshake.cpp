#include "net/session/session_handshake.hpp"

#include <fmt/core.h>

#include "net/session/server_rules.hpp"
#include "text/utf8.hpp"

namespace mastaba {
namespace {

using std::chrono::seconds;

// After a silence this long, the client tries a new connection.
constexpr Time silence_in_play = seconds{1};
constexpr Time silence_before_first_snapshot = seconds{2};  // it takes a round trip
constexpr Time silence_before_welcome = seconds{5};
// A session that has never been welcomed gives up after these.
constexpr Time first_answer_timeout = seconds{10};
constexpr Time first_welcome_timeout = seconds{60};
// Each try costs the server a handshake and a line in its log.
constexpr Time refusal_retry_interval = seconds{2};
// A refusal that the server has not repeated for this long is not why the client still waits.
constexpr Time refusal_lifetime = refusal_retry_interval + silence_before_welcome;
// A closed connection may take this long to deliver its Hello, and the answer to come back.
constexpr Time late_hello_time = seconds{10};
// Servers that disagree on where a room is must not pass a client back and forth at full speed.
constexpr int max_redirections_at_once = 3;
constexpr std::size_t max_hello_text_bytes = max_password_bytes;
constexpr std::size_t max_hello_map_bytes = 255;  // a map's name is a file's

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

}  // namespace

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

void SessionHandshake::send_hello(Time now) {
  if (furthest_ != Milestone::None && !welcomed()) late_hello_until_ = now + late_hello_time;
  furthest_ = std::max(furthest_, Milestone::Connected);
  phase_ = Phase::AwaitingWelcome;

  MessageWriter& writer = connection_.writer;
  const auto game = writer.add(game_.definition().name, max_hello_text_bytes);
  const auto room = writer.add(options_.room, max_hello_text_bytes);
  const auto name = writer.add(options_.name, max_hello_text_bytes);
  const auto password = writer.add(options_.password, max_hello_text_bytes);
  const auto token = writer.builder().CreateString(options_.token);
  // A token decides the room, and a Hello with both might not fit a message.
  flatbuffers::Offset<flatbuffers::String> map;
  // Another server that does not know the room yet must not open a second one.
  if (options_.map_to_open && options_.token.empty() && !connection_.is_at_other_server())
    map = writer.add(*options_.map_to_open, max_hello_map_bytes);
  const AccountProof& account = transport_.account();
  const auto account_key = add_bytes(writer.builder(), std::as_bytes(std::span(account.account_key)));
  const auto signature = add_bytes(writer.builder(), std::as_bytes(std::span(account.signature)));
  connection_.send(wire::Type::Hello, wire::CreateHello, protocol_version, game,
                   game_.definition().rules_revision, room, name, options_.spectate, password, token, map,
                   account_key, signature, options_.needs_lobby, options_.queues,
                   connection_.is_at_other_server());
}

// Whether the same Hello may be accepted a little later.
bool SessionHandshake::may_pass(wire::Reason reason) const {
  switch (reason) {
    case wire::Reason::Overloaded:
    case wire::Reason::TooManyGuesses:
      return true;
    // Its own last connection may still hold the place, or the server may have restarted without its seat.
    // A client that is told this in the middle of play has lost its place to an admin's change.
    case wire::Reason::Full:
    case wire::Reason::Draining:
      return furthest_ == Milestone::Played && !welcomed();
    case wire::Reason::UnknownRoom:
      return connection_.is_at_other_server();  // its own server may come back with the room
    case wire::Reason::TooSlow:
      return furthest_ == Milestone::Played;  // so its link has been good enough before
    default:
      return false;
  }
}

void SessionHandshake::receive(const wire::Farewell& farewell, Time now) {
  const wire::Reason reason = farewell.reason();
  const SessionFailure failure = failure_for(reason, !options_.password.empty());
  std::string text = printable(farewell.text()->string_view());
  connection_.close();
  if (reason == wire::Reason::Elsewhere) {
    follow(farewell.place(), now);
  } else if (reason == wire::Reason::ShuttingDown &&
             (furthest_ >= Milestone::Welcomed || redirections_ > 0)) {
    wait_reason_ = {WaitReason::Kind::Shutdown,
                    "the server has shut down"};  // it may be about to start again
  } else if (reason == wire::Reason::Replaced && now < late_hello_until_) {
    // The client has been replaced by its own late Hello, so it only has to connect again.
    if (wait_reason_.kind == WaitReason::Kind::Shutdown) wait_reason_ = {};
  } else if (reason == wire::Reason::NowWatching || reason == wire::Reason::NowPlaying) {
    phase_ = Phase::AwaitingWelcome;
    wait_reason_ = {};
  } else if (may_pass(reason)) {
    connection_.delay_attempts_until(now + refusal_retry_interval);
    wait_reason_ = {WaitReason::Kind::Refusal, std::move(text), failure, now};
  } else {
    fail(failure, std::move(text));
  }
}

std::optional<Address> SessionHandshake::address_of(const wire::Place& place) const {
  std::optional<Address> address = parse_ip(place.ip()->string_view());
  if (!address) return std::nullopt;
  address->port = place.port();
  const ServerPlace known{*address, place.page_url()->str()};
  if (options_.locate) return options_.locate(known);
  if (known.is_on_same_host()) address->ip = connection_.server().ip;
  // A server on the internet has no business with what listens on the player's own machine.
  const bool is_allowed =
      address->is_ipv4() && (!address->is_loopback() || connection_.server().is_loopback());
  return is_allowed ? address : std::nullopt;
}

void SessionHandshake::follow(const wire::Place* place, Time now) {
  if (place != nullptr) {
    const std::optional<Address> address = address_of(*place);
    if (!address) {
      fail(SessionFailure::Other, "the room is on another server, which this client cannot reach");
      return;
    }
    connection_.move_to(*address);
  }
  redirections_ = std::min(redirections_, max_redirections_at_once) + 1;
  connection_.delay_attempts_until(
      redirections_ > max_redirections_at_once ? now + ServerConnection::attempt_interval : now);
  phase_ = Phase::AwaitingWelcome;
  wait_reason_ = {.text = "the room is on another server"};
}

void SessionHandshake::receive(const wire::Welcome& welcome, const ServerRules& rules) {
  redirections_ = 0;
  // A later Welcome on the same connection also keeps the entity, but the server was never lost.
  phase_ = welcome.resumed() && phase_ != Phase::Welcomed ? Phase::Resuming : Phase::Welcomed;
  furthest_ = std::max(furthest_, Milestone::Welcomed);
  wait_reason_ = {};
  rules_warning_.clear();
  if (rules.same()) return;
  rules_warning_ = fmt::format(
      "the server's rules (revision {}) differ from this program's (revision {}), so controls will lag: "
      "update whichever is older",
      rules.codebook().game().rules_revision, game_.definition().rules_revision);
}

Time SessionHandshake::silence_timeout(Loading loading) const {
  if (!welcomed()) return silence_before_welcome;
  // One lost part holds up all behind it, and a new connection would start the download again.
  // The transport still notices when nothing at all arrives.
  if (loading == Loading::Downloading) return Time::max();
  return loading == Loading::Done ? silence_in_play : silence_before_first_snapshot;
}

void SessionHandshake::update(Time now, Loading loading) {
  if (wait_reason_.kind == WaitReason::Kind::Refusal && now - wait_reason_.since > refusal_lifetime)
    wait_reason_ = {};
  if (!transport_.refusal().empty()) {
    fail(transport_.objected() ? SessionFailure::ServerKey : SessionFailure::OtherVersion,
         transport_.refusal());
  } else if (furthest_ < Milestone::Welcomed) {
    update_first_join(now);
  } else {
    update_status(now, loading);
  }
  if (!ended()) connection_.keep_trying(now, silence_timeout(loading));
}

void SessionHandshake::update_first_join(Time now) {
  started_at_ = std::min(started_at_, now);
  const bool refused = wait_reason_.kind == WaitReason::Kind::Refusal;
  status_.message = refused ? wait_reason_.text : "";
  if (now - started_at_ <= (furthest_ == Milestone::None ? first_answer_timeout : first_welcome_timeout))
    return;
  fail(wait_reason_.failure,
       refused ? wait_reason_.text : fmt::format("no answer from {}", connection_.server().text()));
}

void SessionHandshake::update_status(Time now, Loading loading) {
  const SessionState before = status_.state;
  if (!welcomed() || connection_.silent(now, silence_timeout(loading))) {
    status_.state = SessionState::Reconnecting;
  } else if (loading == Loading::Downloading) {
    status_.state = SessionState::Downloading;
    status_.downloaded_bytes = connection_.incoming().received_bytes();
    status_.download_total_bytes = connection_.incoming().total_bytes();
  } else if (loading == Loading::Done) {
    status_.state = SessionState::Playing;
    furthest_ = Milestone::Played;
    if (phase_ == Phase::Resuming) ++stats_.resumed;
    phase_ = Phase::Welcomed;
  } else if (before != SessionState::Reconnecting) {
    status_.state = SessionState::Connecting;
  }

  if (status_.state == SessionState::Reconnecting) {
    status_.message = wait_reason_.text;
  } else if (rules_warning_.empty() || status_.state != before) {
    status_.message = rules_warning_;
  }
}

void SessionHandshake::end(SessionStatus last) {
  connection_.close();
  status_ = std::move(last);
}

}  // namespace mastaba
