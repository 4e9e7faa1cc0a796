// The part of a session that concerns its room's people: chat, scores, the roster and orders.

#include <map>

#include "net/protocol/group_messages.hpp"
#include "net/session/session.hpp"
#include "net/session/session_handshake.hpp"

namespace mastaba {
namespace {

Standing standing_from(const wire::Standing& sent) {
  return {.rank = sent.rank(),
          .entity = {sent.entity_index(), sent.entity_generation()},
          .name = std::string(PlayerName::of(sent.name()->string_view()).view()),
          .points = sent.points(),
          .server_bot = sent.server_bot(),
          .connected = sent.connected(),
          .team = sent.team(),
          .badge = sent.badge()};
}

}  // namespace

bool ClientSession::say(std::string_view text, bool to_team) {
  if (!playing()) return false;
  if (chat_.follow_command(text)) return true;
  connection_->send(wire::Type::Say, wire::CreateSay, connection_->writer.add(text, ChatLine::max_text_bytes),
                    to_team);
  return true;
}

bool ClientSession::receive_chat(std::span<const std::byte> message) {
  const auto* said = open_message<wire::Said>(message);
  if (said == nullptr) return false;
  chat_.hear({std::string(PlayerName::of(said->name()->string_view()).view()),
              std::string(utf8_prefix(said->text()->string_view(), ChatLine::max_text_bytes)),
              said->spectator(), said->team()},
             said->voice());
  return true;
}

void ClientSession::want_full_leaderboard(bool wanted) {
  if (wanted == wants_full_leaderboard_) return;
  wants_full_leaderboard_ = wanted;
  if (handshake_->welcomed()) send_leaders_request();
}

void ClientSession::send_leaders_request() {
  connection_->send(wire::Type::LeadersRequest, wire::CreateLeadersRequest, wants_full_leaderboard_);
}

bool ClientSession::receive_leaders(std::span<const std::byte> message) {
  const auto* leaders = open_message<wire::Leaders>(message, max_players_in_room + 1);
  if (leaders == nullptr) return false;
  leaderboard_.player_count = leaders->player_count();
  leaderboard_.leaders.clear();
  for (const wire::Standing* standing : *leaders->standings())
    leaderboard_.leaders.push_back(standing_from(*standing));
  add_roster_to_leaderboard();
  return true;
}

void ClientSession::request_ranking(int board) {
  if (playing())
    connection_->send(wire::Type::RankingRequest, wire::CreateRankingRequest,
                      static_cast<std::uint8_t>(board));
}

bool ClientSession::receive_web_addresses(std::span<const std::byte> message) {
  const auto* sent = open_message<wire::WebAddresses>(message);
  if (sent == nullptr) return false;
  const std::string_view url = sent->page_url()->string_view();
  web_addresses_ = {sent->port(), std::string(is_page_url(url) ? url : "")};
  return true;
}

bool ClientSession::receive_ranking(std::span<const std::byte> message) {
  const auto* sent = open_message<wire::Ranking>(message, Ranking::max_leaders + 2);
  if (sent == nullptr) return false;
  const auto text_of = [](const flatbuffers::String* text) {
    return std::string(Text<Ranking::max_text_bytes>::of(text->string_view()).view());
  };
  ranking_ = {sent->board(),        sent->board_count(), text_of(sent->title()),
              text_of(sent->map()), sent->is_time(),     sent->players()};
  for (const wire::RankingRow* row : *sent->rows())
    ranking_->rows.push_back({row->rank(), text_of(row->name()), row->value(), row->own()});
  return true;
}

bool ClientSession::receive_own_standing(std::span<const std::byte> message) {
  const auto* own = open_message<wire::OwnStanding>(message);
  if (own != nullptr) leaderboard_.own = standing_from(*own->standing());
  return own != nullptr;
}

bool ClientSession::receive_notice(std::span<const std::byte> message) {
  const auto* notice = open_message<wire::Notice>(message);
  if (notice != nullptr) chat_.notify(printable(notice->text()->string_view()));
  return notice != nullptr;
}

bool ClientSession::order(const Order& order) {
  if (handshake_->ended() || !handshake_->welcomed()) return false;
  connection_->send_reliable(write_order(connection_->writer, order));
  return true;
}

bool ClientSession::receive_room_status(std::span<const std::byte> message) {
  std::optional<RoomStatus> status = read_room_status(message);
  if (!status) return false;
  room_ = std::move(*status);
  options_.queues = room_.queue_place > 0;  // so that a new connection waits on
  return true;
}

void ClientSession::want_roster(bool wanted) {
  if (wanted == wants_roster_) return;
  wants_roster_ = wanted;
  if (handshake_->welcomed()) send_roster_request();
}

void ClientSession::send_roster_request() {
  connection_->send(wire::Type::RosterRequest, wire::CreateRosterRequest, wants_roster_);
}

bool ClientSession::receive_roster(std::span<const std::byte> message) {
  std::optional<std::vector<RosterEntry>> roster = read_roster(message);
  if (!roster) return false;
  roster_ = std::move(*roster);
  add_roster_to_leaderboard();
  return true;
}

void ClientSession::add_roster_to_leaderboard() {
  leaderboard_.spectators.clear();
  if (!wants_roster_) return;
  std::map<EntityId, int> pings_ms;
  for (const RosterEntry& one : roster_) {
    if (one.spectator) leaderboard_.spectators.push_back(one.name);
    if (one.entity) pings_ms[one.entity] = one.ping_ms;
  }
  for (Standing& standing : leaderboard_.leaders) {
    if (const auto ping = pings_ms.find(standing.entity); ping != pings_ms.end())
      standing.ping_ms = ping->second;
  }
}

}  // namespace mastaba
