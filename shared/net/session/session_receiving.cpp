// What a session makes of each message from its server.

#include <algorithm>

#include "level/limits.hpp"
#include "net/session/refusals.hpp"
#include "net/session/session_impl.hpp"

namespace mastaba {
namespace {

constexpr std::size_t max_untaken_lines = 256;

Standing standing_from(const wire::Standing& sent) {
  return {.rank = sent.rank(),
          .entity = {sent.entity_index(), sent.entity_generation()},
          .name = std::string(PlayerName::of(sent.name()->string_view()).view()),
          .points = sent.points(),
          .server_bot = sent.server_bot(),
          .connected = sent.connected()};
}

}  // namespace

std::size_t ClientSession::Impl::max_incoming_bytes() const {
  return max_description_bytes + (downloading_ ? level_limits::encoded_bytes : 0);
}

template <class Table>
bool ClientSession::Impl::open_and_take(Bytes message, std::uint32_t max_tables) {
  const auto* table = open_message<Table>(message, max_tables);
  return table != nullptr && take(*table);
}

void ClientSession::Impl::on_message(Bytes message) {
  const bool sound = [&] {
    switch (type_of(message)) {
      case wire::Type::Farewell:
        return open_and_take<wire::Farewell>(message);
      case wire::Type::Welcome:
        return open_and_take<wire::Welcome>(message);
      case wire::Type::LevelData:
        return open_and_take<wire::LevelData>(message);
      case wire::Type::Snapshot:
        return open_and_take<wire::Snapshot>(message);
      case wire::Type::Events:
        return open_and_take<wire::Events>(message);
      case wire::Type::Leaders:
        return open_and_take<wire::Leaders>(message, max_players_in_room + 1);
      case wire::Type::OwnStanding:
        return open_and_take<wire::OwnStanding>(message);
      case wire::Type::Said:
        return open_and_take<wire::Said>(message);
      default:
        return false;
    }
  }();
  if (!sound) on_malformed();
}

bool ClientSession::Impl::take(const wire::Farewell& farewell) {
  const wire::Reason reason = farewell.reason();
  const SessionFailure failure = failure_for(reason, !options_.password.empty());
  std::string text = printable(farewell.text()->string_view());
  server_shut_down_ = reason == wire::Reason::ShuttingDown;
  if (server_shut_down_ && ever_welcomed_) {
    connection_.close();  // it may be about to start again
  } else if (reason == wire::Reason::Replaced && late_hello_until_ > now_) {
    connection_.close();  // by its own Hello, on a connection that it had given up
  } else if (refusal_may_pass(reason, {.has_played = ever_played_, .admitted = welcomed_})) {
    connection_.close();
    connection_.rest_until(now_ + refusal_retry_interval);
    refusal_ = {failure, std::move(text), now_};
  } else {
    fail(failure, std::move(text));
  }
  return true;
}

bool ClientSession::Impl::take(const wire::Welcome& welcome) {
  LevelHash hash;
  if (welcome.level_hash()->size() != hash.bytes.size() || welcome.tick() < 0 || welcome.tick() > max_tick) {
    return false;
  }
  std::copy_n(welcome.level_hash()->data(), hash.bytes.size(), hash.bytes.begin());
  terms_ = {.rules = options_.stages->rules(bytes_of(*welcome.description())),
            .epoch = welcome.epoch(),
            .tick = welcome.tick(),
            .spectate = options_.spectate};
  terms_.predict = options_.predict && terms_.rules->same();
  terms_.unpacks_others = options_.unpacks_others;
  resuming_ = welcome.resumed();
  if (!welcomed_ && wants_full_leaderboard_) send_leaders_request();
  welcomed_ = ever_welcomed_ = true;
  server_shut_down_ = false;
  refusal_.reset();
  replica.reset();
  leaderboard = {};

  if (auto known = options_.stages->find(hash, welcome.level_name()->string_view(), terms_.rules->tuning())) {
    enter_level(std::move(known));
  } else {
    downloading_ = hash;
    const auto request = wire::CreateLevelRequest(writer_.builder(), terms_.epoch);
    connection_.send(Delivery::Reliable, writer_.finish(wire::Type::LevelRequest, request));
  }
  return true;
}

bool ClientSession::Impl::take(const wire::LevelData& level) {
  if (!downloading_) return false;
  enter_level(options_.stages->add(*downloading_, bytes_of(*level.bytes()), terms_.rules->tuning()));
  return true;
}

void ClientSession::Impl::enter_level(std::shared_ptr<const Stage> loaded) {
  downloading_.reset();
  terms_.stage = stage = std::move(loaded);
  replica = std::make_unique<Replica>(terms_, events, stats);
}

// Snapshots may outlast their epoch.
bool ClientSession::Impl::take(const wire::Snapshot& snapshot) {
  return !welcomed_ || !replica || replica->receive(snapshot);
}

bool ClientSession::Impl::take(const wire::Events& sent) { return replica && replica->receive(sent); }

bool ClientSession::Impl::take(const wire::Leaders& leaders) {
  leaderboard.player_count = leaders.player_count();
  leaderboard.leaders.clear();
  for (const wire::Standing* standing : *leaders.standings())
    leaderboard.leaders.push_back(standing_from(*standing));
  return true;
}

bool ClientSession::Impl::take(const wire::OwnStanding& own) {
  leaderboard.own = standing_from(*own.standing());
  return true;
}

bool ClientSession::Impl::take(const wire::Said& said) {
  if (chat.size() == max_untaken_lines) chat.pop_front();
  chat.push_back({std::string(PlayerName::of(said.name()->string_view()).view()),
                  std::string(utf8_prefix(said.text()->string_view(), ChatLine::max_text_bytes)),
                  said.spectator()});
  return true;
}

}  // namespace mastaba
