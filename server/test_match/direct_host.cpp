#include "server/test_match/direct_host.hpp"

namespace mastaba::test_match {

void DirectHost::connect(Participant& player) {
  // The ids of the room's own bots have a zero upper half.
  const PlayerId unused{.high = 1, .low = ids_.size()};
  player.id = ids_.try_emplace(player.name, unused).first->second;
  room_.seat({.id = player.id}, player.name);
  players_.push_back(&player);
}

void DirectHost::disconnect(Participant& player) {
  room_.leave(player.id);
  std::erase(players_, &player);
}

bool DirectHost::is_playing(const Participant& player) {
  const auto* seated = room_.world().find<Player>(room_.entity_of(player.id));
  return seated != nullptr && seated->connected;
}

void DirectHost::submit_input(Participant& player) {
  const EntityId entity = room_.entity_of(player.id);
  if (player.controller.has_brain()) room_.views().fill(Viewer::of(entity), view_);
  Controller::Sample sample = player.controller.sample({room_.stage(), view_, entity});
  room_.world().game().input().quantise(sample.input.bytes.data());
  room_.submit({.target = entity, .payload = sample.input});
  for (WorldCommand command : sample.commands) {
    command.target = entity;
    room_.submit(command);
  }
}

// As on a server, a new match may begin both before and after the step.
void DirectHost::tick() {
  if (room_.wants_next_level()) room_.next_level();
  for (Participant* player : players_) {
    if (is_playing(*player)) {
      submit_input(*player);
    } else {
      room_.enter(player->id);
    }
  }
  room_.tick();
  if (room_.wants_next_level()) room_.next_level();
}

}  // namespace mastaba::test_match
