#include "client/match/match_link.hpp"

#include <algorithm>

#include "net/protocol/invitation.hpp"
#include "net/secure/key_files.hpp"
#include "sim/input_error.hpp"
#include "sim/invariant.hpp"

namespace mastaba {
namespace {

// The server writes a bug report between closing its room and giving the cause.
constexpr Time longest_wait_for_cause = std::chrono::seconds{30};

// Without a home, levels are downloaded each time.
std::filesystem::path level_folder(ClientSystem& system) try {
  return system.folder(UserFolder::Cache) / "levels";
} catch (const InputError&) {
  return {};
}

// Keys are pinned by name, since whoever can redirect a name can also give it a new address.
std::string name_for_pinning(std::string_view name, const Address& server) {
  const std::string port = ":" + std::to_string(server.port);
  return std::string(name) + (name.ends_with(port) ? "" : port);
}

}  // namespace

Key player_secret(ClientSystem& system) {
  return read_or_make_key_file(system.folder(UserFolder::Config) / "player.key");
}

void remove_leftover_files(ClientSystem& system) try {
  const std::filesystem::path config = system.folder(UserFolder::Config);
  for (const std::filesystem::path& folder : {config, config / "servers", level_folder(system)})
    remove_temporary_files(folder);
} catch (const InputError&) {
  return;  // without a home, nothing was ever written
}

MatchLink::MatchLink(const Game& game, ClientSystem& system, MatchPlan plan, std::string name,
                     std::shared_ptr<const LinkConditions> conditions)
    : game_(game),
      system_(system),
      plan_(std::move(plan)),
      name_(std::move(name)),
      conditions_(std::move(conditions)),
      state_(plan_.hosted ? State::StartingHost : State::LookingUp) {
  if (is_in_page() && !plan_.destination.page.empty()) plan_.destination.server = plan_.destination.page;
}

MatchLink::~MatchLink() {
  if (session_) session_->leave();
}

void MatchLink::update(Time now, const ClientSession::SampleInput& sample_input) {
  // A server that is ticked from here says farewell to its guests after a failure too.
  if (host_) host_->update(now);
  if (failed_outside_session()) return;
  try {
    if (plan_.hosted) check_host();
    if (state_ == State::LookingUp) look_up();
    if (state_ == State::Joining) open_session();
  } catch (const InputError& error) {
    own_status_ = {SessionState::Failed, error.what()};
    state_ = host_ && state_ != State::StartingHost ? State::HostFailed : State::SetupFailed;
    return;
  }
  if (!session_) return;
  session_->update(now, sample_input);
  if (host_) await_cause(now);
}

void MatchLink::check_host() {
  if (!host_) host_ = system_.host(*plan_.hosted);
  const OwnServerStatus hosted = host_->status();
  if (hosted.state == OwnServerStatus::State::Failed) throw InputError(hosted.message);
  if (state_ != State::StartingHost || hosted.state != OwnServerStatus::State::Running) return;
  plan_.address = OwnServer::address;
  plan_.destination.key = hosted.key;
  plan_.password = plan_.hosted->password;
  state_ = State::Joining;
}

void MatchLink::look_up() {
  if (!plan_.address) {
    if (!lookup_) lookup_.emplace(system_.look_up(plan_.destination.server));
    plan_.address = lookup_->address();
    if (!lookup_->problem().empty()) throw InputError(lookup_->problem());
  }
  if (plan_.address) state_ = State::Joining;
}

void MatchLink::open_session() {
  invariant(plan_.address && !session_, "a link joins a known address, with one session at a time");
  const auto check_key = [this](const Key& key) {
    server_key_ = key;
    key_check_ = KeyCheck::NotTrusted;
    std::optional<std::string> objection = objection_to(key);
    if (!objection) key_check_ = KeyCheck::Trusted;
    return objection;
  };
  SessionOptions options{.name = name_,
                         .spectate = plan_.spectate,
                         .secret = player_secret(system_),
                         .password = plan_.password,
                         .token = plan_.token,
                         .objection = check_key,
                         .stages = std::make_shared<StageCache>(game_, level_folder(system_)),
                         .map_to_open = plan_.map_to_open,
                         .needs_lobby = true,
                         .queues = plan_.queues};
  if (is_in_page())
    options.locate = [this](const ServerPlace& place) {
      return system_.page()->locate(place, plan_.destination.server);
    };
  if (!host_) options.room = plan_.destination.room;
  transport_ = host_ ? host_->make_transport(conditions_) : system_.make_transport(conditions_);
  session_ = std::make_unique<ClientSession>(game_, *transport_, *plan_.address, std::move(options));
  state_ = State::InSession;
}

// When a rule throws on the server, the session only hears that the room has closed.
void MatchLink::await_cause(Time now) {
  const SessionFailure failure = session_->status().failure;
  const bool sent_away = failure == SessionFailure::SentAway || failure == SessionFailure::HostLeft;
  if (state_ == State::InSession && sent_away) {
    state_ = State::AwaitingCause;
    cause_deadline_ = now + longest_wait_for_cause;
  }
  if (state_ == State::AwaitingCause && now >= cause_deadline_) state_ = State::SentAway;
}

void MatchLink::rejoin(bool spectate) {
  plan_.spectate = spectate;
  session_.reset();
  state_ = State::Joining;
}

std::size_t MatchLink::guests() const {
  if (!host_ || failed_outside_session() || state_ == State::AwaitingCause) return 0;
  const std::size_t connections = host_->status().connections;
  const std::size_t own = failed() ? 0 : 1;
  const std::size_t connected = connections - std::min(connections, own);
  if (!in_play()) return connected;
  // A guest whose connection has dropped keeps a place, and is trying to come back.
  const std::size_t seats = host_->status().seats;
  return std::max(connected, seats - std::min<std::size_t>(seats, session_->spectates() ? 0 : 1));
}

std::optional<std::string> MatchLink::invitation() const {
  if (plan_.hosted || !session_ || plan_.destination.room.empty() || key_check_ != KeyCheck::Trusted)
    return std::nullopt;
  const std::string& written = plan_.destination.server;
  const std::string server = is_in_page() ? system_.page()->page_of(written) : written;
  return invitation_to(server, session_->web_addresses(), plan_.destination.room, server_key_).text();
}

std::optional<Key> MatchLink::changed_key() const {
  return key_check_ == KeyCheck::Changed ? std::optional(server_key_) : std::nullopt;
}

std::optional<std::string> MatchLink::objection_to(const Key& key) {
  if (plan_.destination.key) return objection_unless(*plan_.destination.key)(key);
  if (plan_.new_key && key != *plan_.new_key) return objection_unless(*plan_.new_key)(key);
  const std::string_view server = plan_.destination.server;
  const std::string name = name_for_pinning(is_in_page() ? server : authority_in(server), *plan_.address);
  try {
    const std::filesystem::path folder = system_.folder(UserFolder::Config) / "servers";
    if (plan_.new_key) replace_pinned_key(folder, name, key);
    if (pin_first_key(folder, name, key) == key) return std::nullopt;
    key_check_ = KeyCheck::Changed;
    return warning_of_changed_key(folder, name, key);
  } catch (const InputError& error) {
    return std::string("the server's key cannot be checked: ") + error.what();
  }
}

}  // namespace mastaba
