#include "net/session/session_impl.hpp"

#include <fmt/core.h>

#include "net/session/refusals.hpp"
#include "sim/input_error.hpp"

namespace mastaba {
namespace {

constexpr Time patience_in_play = std::chrono::seconds{1};
constexpr Time patience_for_first_snapshot = std::chrono::seconds{2};  // it takes a round trip
constexpr Time patience_in_handshake = std::chrono::seconds{5};
constexpr Time first_answer_timeout = std::chrono::seconds{10};
constexpr Time first_welcome_timeout = std::chrono::seconds{60};
// A refusal that the server has not repeated for this long is no longer why the client waits.
constexpr Time refusal_lifetime = refusal_retry_interval + patience_in_handshake;

}  // namespace

ClientSession::Impl::Impl(const Game& game, SecureClient& transport, const Address& server,
                          SessionOptions options)
    : no_world(game),
      game_(game),
      options_(std::move(options)),
      transport_(transport),
      connection_(transport_, server) {
  if (!options_.stages) options_.stages = std::make_shared<StageCache>(game);
}

Time ClientSession::Impl::patience() const {
  // One lost part holds up all behind it, and a new connection would start the download again.
  // The transport still notices when nothing at all arrives.
  if (welcomed_ && downloading_) return Time::max();
  if (!welcomed_) return patience_in_handshake;
  return has_world() ? patience_in_play : patience_for_first_snapshot;
}

void ClientSession::Impl::update(Time now, const SampleInput& sample_input) {
  if (!started_at_) started_at_ = now;
  now_ = now;
  try {
    connection_.receive(now, *this);
    if (!ended() && !transport_.refusal().empty()) {
      fail(transport_.objected() ? SessionFailure::ServerKey : SessionFailure::OtherVersion,
           transport_.refusal());
    }
    if (!ended()) play(now, sample_input);
  } catch (const PredictionError& error) {
    abandon_world(SessionFailure::RuleFailed, printable(error.what()));
  } catch (const InputError& error) {
    abandon_world(SessionFailure::BadData, "the server sent what cannot be used: " + printable(error.what()));
  }
  transport_.flush();
}

void ClientSession::Impl::play(Time now, const SampleInput& sample_input) {
  if (replica) replica->settle(now);
  report(now);
  if (ended()) return;
  connection_.keep_trying(now, patience());
  if (!replica) return;
  replica->advance(now, status.state == SessionState::Playing ? &sample_input : nullptr);
  if (!welcomed_) return;
  if (const auto message = replica->inputs_message(now, writer_))
    connection_.send(Delivery::Unreliable, *message);
}

void ClientSession::Impl::report_first_join(Time now) {
  status.message = refusal_ ? refusal_->text : "";
  if (now - *started_at_ <= (ever_connected_ ? first_welcome_timeout : first_answer_timeout)) return;
  if (refusal_) {
    fail(refusal_->failure, refusal_->text);
  } else {
    fail(SessionFailure::NoAnswer, fmt::format("no answer from {}", connection_.server().text()));
  }
}

std::string ClientSession::Impl::why_reconnecting() const {
  if (server_shut_down_) return "the server has shut down";
  return refusal_ ? refusal_->text : "the server does not answer";
}

void ClientSession::Impl::report(Time now) {
  if (refusal_ && now - refusal_->received_at > refusal_lifetime) refusal_.reset();
  if (!ever_welcomed_) {
    report_first_join(now);
    return;
  }
  SessionState state = status.state == SessionState::Reconnecting ? status.state : SessionState::Connecting;
  if (connection_.silent(now, patience()) || !welcomed_) {
    state = SessionState::Reconnecting;
  } else if (downloading_) {
    state = SessionState::Downloading;
    status.downloaded_bytes = connection_.incoming().received_bytes();
    status.download_total_bytes = connection_.incoming().total_bytes();
  } else if (has_world()) {
    state = SessionState::Playing;
    ever_played_ = true;
    if (resuming_) ++stats.resumed;
    resuming_ = false;
  }
  const bool changed = status.state != state;
  status.state = state;
  if (state == SessionState::Reconnecting) {
    status.message = why_reconnecting();
  } else if (terms_.rules->same()) {
    status.message.clear();
  } else if (changed) {
    status.message = fmt::format(
        "the server's rules (revision {}) differ from this program's (revision {}), so controls will lag: "
        "update whichever is older",
        terms_.rules->codebook().game().rules_revision, game_.definition().rules_revision);
  }
}

void ClientSession::Impl::end(SessionStatus last) {
  connection_.close();
  status = std::move(last);
}

void ClientSession::Impl::fail(SessionFailure failure, std::string message) {
  end({.state = SessionState::Failed, .message = std::move(message), .failure = failure});
}

void ClientSession::Impl::abandon_world(SessionFailure failure, std::string message) {
  replica.reset();
  fail(failure, std::move(message));
}

}  // namespace mastaba
