// What a session says to its server, but for the inputs, which are the Replica's.

#include "net/session/session_impl.hpp"
#include "sim/players.hpp"

namespace mastaba {
namespace {

// For a closed connection to deliver its Hello, and for the answer to come back.
constexpr Time late_hello_time = std::chrono::seconds{10};
constexpr std::size_t max_hello_text_bytes = max_password_bytes;
constexpr std::size_t max_hello_map_bytes = 255;  // a map's name is a file's

}  // namespace

void ClientSession::Impl::leave() {
  if (ended()) return;
  connection_.send(Delivery::Reliable, writer_.finish(wire::Type::Quit, wire::CreateQuit(writer_.builder())));
  end({SessionState::Left});
  transport_.flush();
}

void ClientSession::Impl::on_connected() {
  if (ever_connected_ && !welcomed_) late_hello_until_ = now_ + late_hello_time;
  ever_connected_ = true;
  welcomed_ = false;
  auto& builder = writer_.builder();
  const auto text = [&](std::string_view whole, std::size_t max_bytes = max_hello_text_bytes) {
    return builder.CreateString(std::string(utf8_prefix(whole, max_bytes)));
  };
  const auto game = text(game_.definition().name);
  const auto room = text(options_.room);
  const auto name = text(options_.name);
  const auto password = text(options_.password);
  const auto token = builder.CreateString(options_.token);
  // A token decides the room, and a Hello with both might not fit a message.
  const bool opens_room = options_.map_to_open && options_.token.empty();
  const auto map = opens_room ? text(*options_.map_to_open, max_hello_map_bytes) : 0;
  const AccountProof& account = transport_.account();
  const auto account_key = builder.CreateVector(account.account_key.data(), account.account_key.size());
  const auto signature = builder.CreateVector(account.signature.data(), account.signature.size());
  const auto hello =
      wire::CreateHello(builder, protocol_version, game, game_.definition().rules_revision, room, name,
                        options_.spectate, password, token, map, account_key, signature);
  connection_.send(Delivery::Reliable, writer_.finish(wire::Type::Hello, hello));
}

bool ClientSession::Impl::say(std::string_view text) {
  if (status.state != SessionState::Playing) return false;
  const auto kept = writer_.builder().CreateString(std::string(utf8_prefix(text, ChatLine::max_text_bytes)));
  connection_.send(Delivery::Reliable,
                   writer_.finish(wire::Type::Say, wire::CreateSay(writer_.builder(), kept)));
  return true;
}

bool ClientSession::Impl::follow(EntityId player) {
  if (status.state != SessionState::Playing || !options_.spectate) return false;
  const auto table = wire::CreateFollow(writer_.builder(), player.index, player.generation);
  connection_.send(Delivery::Reliable, writer_.finish(wire::Type::Follow, table));
  return true;
}

void ClientSession::Impl::send_leaders_request() {
  const auto request = wire::CreateLeadersRequest(writer_.builder(), wants_full_leaderboard_);
  connection_.send(Delivery::Reliable, writer_.finish(wire::Type::LeadersRequest, request));
}

void ClientSession::Impl::want_full_leaderboard(bool wanted) {
  if (std::exchange(wants_full_leaderboard_, wanted) != wanted && welcomed_) send_leaders_request();
}

bool ClientSession::Impl::send(const WorldCommand& command) {
  if (status.state != SessionState::Playing || options_.spectate || !player_may_send(game_, command))
    return false;
  const std::optional<WorldCommand> translated = terms_.rules->to_server(command);
  if (!translated) return false;
  const std::size_t size = terms_.rules->codebook().game().commands[translated->type].size();
  const auto payload = add_bytes(writer_.builder(), std::span(translated->payload.bytes).first(size));
  const auto table = wire::CreateCommand(writer_.builder(), terms_.epoch, translated->type, payload);
  connection_.send(Delivery::Reliable, writer_.finish(wire::Type::Command, table));
  return true;
}

}  // namespace mastaba
