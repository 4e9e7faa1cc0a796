#include "sim/players.hpp"

#include <algorithm>

#include "mastaba/sim/actor.hpp"
#include "sim/spare_columns.hpp"

namespace mastaba {
namespace {

void set_neutral_input(Run& run, EntityId player) {
  run.world.add(player, run.game.input_column(), run.game.input().defaults.data());
}

void note_account(WorldState& world, EntityId player, PlayerId account) {
  if (account != PlayerId{} && has_column<PlayerAccount>(world.game()))
    world.add(player, PlayerAccount{account});
}

void join_player(ServerActor target, const Join& join) {
  Run& run = target.run();
  if (const EntityId known = find_player(run.world, join.id)) {
    run.world.get<Player>(known).connected = true;
    note_account(run.world, known, join.account);
    return;
  }
  const EntityId player = run.create(*run.game.definition().player, {});
  if (!player) return;
  run.world.add(player, Player{.name = join.name, .server_bot = join.server_bot});
  run.world.add(player, join.id);
  note_account(run.world, player, join.account);
  run.world.add(player, Owner{player});
  run.world.add<Score>(player);
  run.world.add<Viewpoint>(player);
  set_neutral_input(run, player);
  run.start(player);
}

void disconnect_player(ServerActor target, const Disconnect& /*command*/) {
  if (!target.has<Player>()) return;
  target.get<Player>().connected = false;
  set_neutral_input(target.run(), target.id());
}

void remove_player(ServerActor target, const Leave& /*command*/) {
  if (target.has<Player>()) target.destroy();
}

void hold_world(ServerActor target, const Hold& hold) {
  target.run().world.get<Clock>(world_entity).held = hold.held;
}

void pause_world(ServerActor target, const SetPaused& order) { target.world().set_paused(order.paused); }

}  // namespace

PlayerId account_of(const WorldState& world, EntityId player) {
  const auto* account = has_column<PlayerAccount>(world.game()) ? world.find<PlayerAccount>(player) : nullptr;
  return account != nullptr ? account->id : PlayerId{};
}

PlayerId Run::account(EntityId player) const {
  const PlayerId known = account_of(world, player);
  return known != PlayerId{} ? known : world.get<PlayerId>(player);
}

EntityId find_player(const WorldState& world, PlayerId id) {
  EntityId found;
  world.each<PlayerId>([&](EntityId entity, const PlayerId& other) {
    if (other == id) found = entity;
  });
  return found;
}

std::vector<CommandRule> all_command_rules(const GameDefinition& game) {
  std::vector<CommandRule> rules{{game.input, Sender::Player, nullptr},
                                 sent_by<join_player>(Sender::Server),
                                 sent_by<disconnect_player>(Sender::Server),
                                 sent_by<remove_player>(Sender::Server),
                                 sent_by<hold_world>(Sender::Server)};
  rules.insert(rules.end(), game.commands.begin(), game.commands.end());
  if (std::ranges::count(rules, &description_of<SetPaused>(), &CommandRule::type) == 0)
    rules.push_back(sent_by<pause_world>(Sender::Server));
  return rules;
}

bool player_may_send(const Game& game, const WorldCommand& command) {
  return command.type != WorldCommand::input_type && command.type < game.commands().types.size() &&
         game.command_rule(command.type).sender == Sender::Player &&
         game.commands().types[command.type].valid(command.payload.bytes.data());
}

}  // namespace mastaba
