#include "client/match/match_link.hpp"

#include "net/invitation.hpp"
#include "net/secure/key_files.hpp"
#include "net/transport/enet_transport.hpp"
#include "platform/files.hpp"
#include "sim/input_error.hpp"

namespace mastaba {
namespace {

// Without a home, levels are downloaded each time.
std::filesystem::path level_folder() {
  try {
    return user_folder(UserFolder::Cache) / "levels";
  } catch (const InputError&) {
    return {};
  }
}

KeyObjection objection_to_other_keys(const Destination& destination, const Address& server) {
  if (destination.key) return objection_unless(*destination.key);
  // By name, since whoever can redirect a name can also give it a new address.
  const std::string port = ":" + std::to_string(server.port);
  const std::string name = destination.server + (destination.server.ends_with(port) ? "" : port);
  return [name, folder = user_folder(UserFolder::Config) / "servers"](const Key& key) {
    return check_pinned_key(folder, name, key);
  };
}

}  // namespace

std::filesystem::path hosting_folder() { return user_folder(UserFolder::Data) / "hosted"; }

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
    return;
  }
  if (session_) session_->update(now, sample_input);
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

void MatchLink::connect(const Address& server) {
  const auto note_key = [this,
                         objection = objection_to_other_keys(plan_.destination, server)](const Key& key) {
    std::optional<std::string> objected = objection(key);
    if (!objected) server_key_ = key;
    return objected;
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
