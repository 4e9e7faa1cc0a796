#include "client/match/match_link.hpp"

#include <algorithm>

#include "net/protocol/invitation.hpp"
#include "net/secure/key_files.hpp"
#include "net/transport/enet/enet_transport.hpp"
#include "platform/files.hpp"
#include "sim/input_error.hpp"

namespace mastaba {
namespace {

// The server writes a bug report between closing its room and giving the cause.
constexpr Time longest_wait_for_cause = std::chrono::seconds{30};

// Without a home, levels are downloaded each time.
std::filesystem::path level_folder() {
  try {
    return user_folder(UserFolder::Cache) / "levels";
  } catch (const InputError&) {
    return {};
  }
}

// By name, since whoever can redirect a name can also give it a new address.
std::string name_for_pinning(const Destination& destination, const Address& server) {
  const std::string port = ":" + std::to_string(server.port);
  return destination.server + (destination.server.ends_with(port) ? "" : port);
}

}  // namespace

std::filesystem::path hosting_folder() { return user_folder(UserFolder::Data) / "hosted"; }

void remove_leftover_files() {
  try {
    const std::filesystem::path config = user_folder(UserFolder::Config);
    for (const std::filesystem::path& folder : {config, config / "servers", level_folder()})
      remove_temporary_files(folder);
  } catch (const InputError&) {
    return;  // without a home, nothing was ever written
  }
}

MatchLink::MatchLink(const Game& game, const BotSupport& bots, MatchPlan plan, std::string name,
                     std::shared_ptr<const LinkConditions> conditions)
    : game_(game),
      bots_(bots),
      plan_(std::move(plan)),
      name_(std::move(name)),
      conditions_(std::move(conditions)) {}

MatchLink::~MatchLink() {
  if (session_) session_->leave();
}

void MatchLink::update(Time now, const ClientSession::SampleInput& sample_input) {
  if (failed_early()) return;
  try {
    advance();
  } catch (const InputError& error) {
    own_status_ = {SessionState::Failed, error.what()};
    awaits_cause_ = false;
    return;
  }
  if (!session_) return;
  session_->update(now, sample_input);
  if (host_) wait_for_cause(now);
}

// All that the session hears of a rule that threw is that the room has closed.
void MatchLink::wait_for_cause(Time now) {
  const SessionFailure failure = session_->status().failure;
  if (failure != SessionFailure::SentAway && failure != SessionFailure::HostLeft) return;
  if (!sent_away_at_) sent_away_at_ = now;
  awaits_cause_ = now - *sent_away_at_ < longest_wait_for_cause;
}

void MatchLink::rejoin() {
  session_.reset();
  sent_away_at_.reset();
}

std::size_t MatchLink::guests() const {
  if (!host_ || failed_early() || awaits_cause_) return 0;
  const std::size_t connections = host_->status().connections;
  const std::size_t own = status().state == SessionState::Failed ? 0 : 1;
  const std::size_t connected = connections - std::min(connections, own);
  if (!in_play()) return connected;
  // A guest whose connection has dropped keeps a place, and is trying to come back.
  const int seated = session_->leaderboard().player_count - plan_.hosted->bots - 1;
  return std::max(connected, static_cast<std::size_t>(std::max(0, seated)));
}

void MatchLink::advance() {
  if (plan_.hosted) {
    if (!host_) {
      plan_.hosted->folder = hosting_folder();
      host_ = std::make_unique<LocalHost>(game_, bots_, *plan_.hosted);
    }
    const LocalHostStatus hosted = host_->status();
    if (hosted.state == LocalHostStatus::State::Failed) throw InputError(hosted.message);
    if (hosted.state == LocalHostStatus::State::Starting) return;
    has_hosted_ = true;
    plan_.address = hosted.address;
    plan_.destination.key = hosted.key;
    plan_.password = plan_.hosted->password;
  } else if (!plan_.address) {
    if (!lookup_) lookup_.emplace(plan_.destination.server);
    plan_.address = lookup_->address();
    if (!lookup_->problem().empty()) throw InputError(lookup_->problem());
  }
  if (plan_.address && !session_) connect(*plan_.address);
}

std::optional<std::string> MatchLink::invitation() const {
  if (plan_.hosted || plan_.destination.room.empty() || !server_key_) return std::nullopt;
  return Invitation{plan_.destination.server, plan_.destination.room, *server_key_}.text();
}

std::optional<std::string> MatchLink::objection_to(const Key& key) {
  if (plan_.destination.key) return objection_unless(*plan_.destination.key)(key);
  if (plan_.new_key && key != *plan_.new_key) return objection_unless(*plan_.new_key)(key);
  const std::string name = name_for_pinning(plan_.destination, *plan_.address);
  try {
    const std::filesystem::path folder = user_folder(UserFolder::Config) / "servers";
    if (plan_.new_key) replace_pinned_key(folder, name, key);
    if (pin_first_key(folder, name, key) != key) changed_key_ = key;
    return check_pinned_key(folder, name, key);
  } catch (const InputError& error) {
    return std::string("the server's key cannot be checked: ") + error.what();
  }
}

void MatchLink::connect(const Address& server) {
  const auto note_key = [this](const Key& key) {
    std::optional<std::string> objection = objection_to(key);
    if (!objection) server_key_ = key;
    return objection;
  };
  SessionOptions options{.name = name_,
                         .spectate = plan_.spectate,
                         .secret = read_or_make_key_file(user_folder(UserFolder::Config) / "player.key"),
                         .password = plan_.password,
                         .token = plan_.token,
                         .objection = note_key,
                         .stages = std::make_shared<StageCache>(game_, level_folder()),
                         .map_to_open = plan_.map_to_open};
  if (!plan_.hosted) options.room = plan_.destination.room;
  transport_ = make_adjustable_enet_client(conditions_);
  session_ = std::make_unique<ClientSession>(game_, *transport_, server, std::move(options));
}

}  // namespace mastaba
