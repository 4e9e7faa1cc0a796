#include "server/test_match/linked_host.hpp"

#include <algorithm>

#include "sim/invariant.hpp"

namespace mastaba::test_match {
namespace {

LinkConditions conditions_of(const TestLink& link) {
  return LinkConditions::from_flags(link.lag_ms, link.jitter_ms, link.loss_percent);
}

void ignore_log_line(LogLevel /*level*/, std::string_view /*line*/) {}

}  // namespace

LinkedHost::LinkedHost(RoomOptions options, const BotSupport& bots, const TestLink& link)
    : network_(options.seed, conditions_of(link)),
      address_(network_.new_address()),
      transport_(network_.listen(address_)),
      // Players' ids follow from the server's key, so it is the same in every run.
      server_(options.rotation.at(0).stage->game(), bots, *transport_, ignore_log_line, {.secret = {1}}),
      room_(&server_.add_room(std::move(options))) {
  server_.on_visit([this](const Visit& visit) { note_visit(visit); });
  server_.on_room_news([this](const RoomNews& news) {
    if (news.kind == RoomNews::Kind::Failed) room_failure_ = news.cause;
  });
}

LinkedHost::Peer& LinkedHost::peer_of(const Participant& player) {
  const auto peer = std::ranges::find(peers_, &player, &Peer::player);
  invariant(peer != peers_.end(), "every player of a linked match has a client");
  return *peer;
}

void LinkedHost::connect(Participant& player) {
  const Address own = network_.new_address();
  peers_.push_back(
      {&player, own,
       std::make_unique<LinkedClient>(room_->world().game(), player, network_.client(own), address_)});
}

void LinkedHost::note_visit(const Visit& visit) {
  for (const Peer& peer : peers_) {
    if (visit.person.address == peer.address) peer.player->id = visit.person.id;
  }
}

bool LinkedHost::is_playing(const Participant& player) {
  const EntityId entity = room_->entity_of(player.id);
  LinkedClient& own = client(player);
  return room_->world().alive(entity) && own.playing() && own.session().self() == entity;
}

void LinkedHost::set_link(const TestLink& link) {
  network_.set_conditions(conditions_of(link));
  for (const Peer& peer : peers_) network_.reset_conditions(peer.address);
}

void LinkedHost::set_link(const Participant& player, const TestLink& link) {
  network_.set_conditions(peer_of(player).address, SimulatedNetwork::Direction::Both, conditions_of(link));
}

void LinkedHost::apply_cut(Peer& peer) {
  if (peer.cut_ticks == 0) {
    network_.heal(peer.address, address_);
    return;
  }
  network_.partition(peer.address, address_);
  --peer.cut_ticks;
}

void LinkedHost::tick() {
  ++ticks_;
  const Time now = Time{std::chrono::seconds{ticks_}} / ticks_per_second;
  for (Peer& peer : peers_) apply_cut(peer);
  server_.tick(now);
  if (room_failure_) throw std::runtime_error(*room_failure_);
  for (const Peer& peer : peers_) peer.client->run_frame(now, room_->world().tick());
}

}  // namespace mastaba::test_match
