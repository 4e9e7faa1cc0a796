#include "net/session/session.hpp"

#include "net/secure/token.hpp"
#include "net/session/session_impl.hpp"
#include "sim/input_error.hpp"

namespace mastaba {

ClientIdentity identity_of(const SessionOptions& options) {
  if (options.token.empty()) return {options.secret, options.name, options.objection};
  const std::optional<ConnectToken> token = peek_token(options.token);
  if (!token) throw InputError("the token is malformed; it may have been cut short");
  return {options.secret, options.name, objection_unless(token->server_key)};
}

ClientSession::ClientSession(const Game& game, Transport& transport, const Address& server,
                             SessionOptions options)
    : secure_(std::make_unique<SecureClient>(transport, identity_of(options))),
      impl_(std::make_unique<Impl>(game, *secure_, server, std::move(options))) {}
ClientSession::ClientSession(const Game& game, SecureClient& transport, const Address& server,
                             SessionOptions options)
    : impl_(std::make_unique<Impl>(game, transport, server, std::move(options))) {}
ClientSession::~ClientSession() = default;

void ClientSession::update(Time now, const SampleInput& sample_input) { impl_->update(now, sample_input); }
void ClientSession::leave() { impl_->leave(); }
bool ClientSession::send(const WorldCommand& command) { return impl_->send(command); }

bool ClientSession::follow(EntityId player) { return impl_->follow(player); }
bool ClientSession::say(std::string_view text) { return impl_->say(text); }

void ClientSession::take_chat(std::vector<ChatLine>& lines) {
  lines.insert(lines.end(), impl_->chat.begin(), impl_->chat.end());
  impl_->chat.clear();
}

const SessionStatus& ClientSession::status() const { return impl_->status; }
const SessionStats& ClientSession::stats() const { return impl_->stats; }
const std::shared_ptr<const Stage>& ClientSession::stage() const { return impl_->stage; }
void ClientSession::take_events(std::vector<WorldEvent>& events) { impl_->events.take(events); }
const Leaderboard& ClientSession::leaderboard() const { return impl_->leaderboard; }
void ClientSession::want_full_leaderboard(bool wanted) { impl_->want_full_leaderboard(wanted); }

bool ClientSession::has_world() const { return impl_->has_world(); }
EntityId ClientSession::self() const { return has_world() ? impl_->replica->self() : EntityId{}; }
EntityId ClientSession::focus() const { return has_world() ? impl_->replica->focus() : EntityId{}; }
const WorldState& ClientSession::received_world() const {
  return has_world() ? impl_->replica->received_world() : impl_->no_world;
}
const WorldState& ClientSession::world() const {
  return has_world() ? impl_->replica->world() : impl_->no_world;
}
std::span<const std::byte> ClientSession::own_channels() const {
  return has_world() ? impl_->replica->own_channels() : Bytes{};
}
const WorldState& ClientSession::drawn_world(Time now) {
  return has_world() ? impl_->replica->drawn_world(now) : impl_->no_world;
}
double ClientSession::drawn_play_ticks(EntityId entity) const {
  return has_world() ? impl_->replica->drawn_play_ticks(entity) : 0;
}

}  // namespace mastaba
