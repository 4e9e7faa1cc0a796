#pragma once

#include "net/protocol/typed_command.hpp"
#include "server/host/group/group_context.hpp"
#include "server/host/group/members.hpp"

namespace mastaba {

// Checks a client's right to an order, and follows it. A refusal goes back as a notice. An order may end the
// client's own connection.
class OrderHandler {
 public:
  static constexpr int max_sanction_minutes = 30 * 24 * 60;

  explicit OrderHandler(const GroupContext& context) : context_(context) {}

  void receive(PeerConnection& client, const Order& order);
  void receive(PeerConnection& client, const TypedCommand& command);

  // The operator's side carries these out, since they go into the database.
  std::function<void(const ModeratorOrder&)> on_moderator_order = [](const ModeratorOrder& /*order*/) {};

 private:
  void try_for(PeerConnection& client, const std::function<void()>& work);
  void follow(PeerConnection& client, const Order& order);
  void follow_owner(const PeerConnection& client, const Order& order);
  void follow_moderator(const PeerConnection& client, const Order& order);
  void set_ready(const PeerConnection& client, bool ready) const;
  void set_locked(HostedRoom& hosted, bool locked) const;
  void set_team(const PeerConnection& client, const Order& order) const;
  Member find_member(const PeerConnection& client, const Order& order) const;
  // Someone else, who is neither a bot nor a moderator.
  Member find_target(const PeerConnection& client, const Order& order) const;
  void count_new_match(HostedRoom& hosted) const;

  GroupContext context_;
};

}  // namespace mastaba
