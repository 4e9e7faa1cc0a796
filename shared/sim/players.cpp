#include "sim/players.hpp"

#include <algorithm>

#include "mastaba/sim/actor.hpp"
#include "mastaba/sim/step.hpp"
#include "sim/prepared_world.hpp"
#include "sim/profiles/stints.hpp"
#include "sim/spare_columns.hpp"
#include "sim/teams/team_balance.hpp"
#include "sim/view.hpp"

namespace mastaba {
namespace {

void set_neutral_input(Run& run, EntityId player) {
  run.world.add(player, run.game.input_column(), run.game.input().defaults.data());
}

void note_account(WorldState& world, EntityId player, PlayerId account) {
  if (account != PlayerId{} && has_column<PlayerAccount>(world.game()))
    world.add(player, PlayerAccount{account});
}

void add_cursor(WorldState& world, EntityId player, Tick joined_tick) {
  if (!has_column<CommandCursor>(world.game()) || world.has<CommandCursor>(player)) return;
  if (!world.get<Player>(player).server_bot) world.add(player, CommandCursor{joined_tick});
}

// The caller starts the player. Returns no entity if the world is full.
EntityId create_player(Run& run, const Join& join, Tick joined_tick) {
  const EntityId player = run.create(*run.game.definition().player, {});
  if (!player) return {};
  run.world.add(player, Player{.name = join.name, .server_bot = join.server_bot});
  run.world.add(player, join.id);
  // The engine chooses the team, whatever the archetype says.
  if (run.game.has_teams()) run.world.remove<teams::Member>(player);
  note_account(run.world, player, join.account);
  run.world.add(player, Owner{player});
  run.world.add<Score>(player);
  run.world.add<Viewpoint>(player);
  add_cursor(run.world, player, joined_tick);
  set_neutral_input(run, player);
  return player;
}

void join_player(ServerActor target, const Join& join) {
  Run& run = target.run();
  if (const EntityId known = find_player(run.world, join.id)) {
    run.world.get<Player>(known).connected = true;
    note_account(run.world, known, join.account);
    // A save of an earlier build may lack these two.
    add_cursor(run.world, known, run.world.tick());
    assign_team(run.world, known);
    run.scratch.staged_profile.is_there = false;
    return;
  }
  const EntityId player = create_player(run, join, run.world.tick());
  if (!player) return;
  assign_team(run.world, player);
  take_staged_profile(run, player);
  run.start(player);
}

void copy_kept(const WorldState& before, EntityId from, WorldState& world, EntityId to) {
  for (const int column : ColumnsIn{before.slots()[from.index].present & world.game().kept_columns()})
    world.add(to, column, before.bytes(from, column));
}

void advance_cursor(ServerActor target, const AdvanceCursor& advance) {
  auto* cursor = has_column<CommandCursor>(target.run().game) ? target.find<CommandCursor>() : nullptr;
  if (cursor != nullptr) cursor->applied = advance.applied;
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

std::vector<PlayerId> accounts_of_people(const WorldState& world) {
  std::vector<PlayerId> accounts;
  world.each<Player>([&](EntityId entity, const Player& player) {
    if (!player.server_bot && player.connected) accounts.push_back(account_of(world, entity));
  });
  return accounts;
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

WorldState create_next_world(const WorldState& before, const Stage& stage, Setup setup, std::uint64_t seed,
                             const std::function<bool(PlayerId)>& stays, bool evens_teams) {
  std::vector<EntityId> staying;
  before.each<Player, PlayerId>([&](EntityId former, const Player& /*any*/, const PlayerId& id) {
    if (stays(id)) staying.push_back(former);
  });
  WorldState world = create_prepared_world(stage, setup, seed, before.tick(), [&](WorldState& unstarted) {
    if (!staying.empty()) copy_kept(before, match_entity, unstarted, match_entity);
  });
  if (world.game().kept_columns() == 0 && teams::all(world).empty()) return world;

  std::vector<WorldEvent> unheard;
  Scratch scratch(world.game());
  Run run(stage, world, unheard, scratch);
  std::vector<EntityId> players;
  for (const EntityId former : staying) {
    const auto& player = before.get<Player>(former);
    const Join join{before.get<PlayerId>(former), player.name, player.server_bot, account_of(before, former)};
    const EntityId entity = create_player(run, join, world.tick() + 1);
    if (!entity) break;
    world.get<Player>(entity).connected = player.server_bot;
    copy_kept(before, former, world, entity);
    carry_profile(before, former, world, entity);
    assign_team(world, entity, teams::of(before, former));
    players.push_back(entity);
  }
  run.settle();
  for (const EntityId player : players) run.start(player);
  run.settle();
  if (evens_teams) balance_teams(run);
  return world;
}

bool keeps_cursors(const Game& game) {
  // A game with a profile always has room for that command, since three more follow it.
  const bool has_command =
      game.definition().profile != nullptr || game.commands().types.back().key == type_key<AdvanceCursor>;
  return has_command && has_column<CommandCursor>(game);
}

CommandCursor cursor_of(const WorldState& world, EntityId player) {
  const auto* cursor = keeps_cursors(world.game()) ? world.find<CommandCursor>(player) : nullptr;
  return cursor != nullptr ? *cursor : CommandCursor{.joined_tick = INT64_MAX};
}

void drop_commands_in_flight(WorldState& world) {
  if (!keeps_cursors(world.game())) return;
  world.each<CommandCursor>([&](EntityId player, const CommandCursor& /*any*/) {
    world.get<CommandCursor>(player).joined_tick = world.tick() + max_crash_loss_ticks;
  });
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
  if (rules.size() < TypeIndex::max_types) rules.push_back(sent_by<advance_cursor>(Sender::Server));
  if (game.profile != nullptr) std::ranges::copy(profile_command_rules(), std::back_inserter(rules));
  const bool has_teams =
      std::ranges::any_of(game.modes, [](const Mode& mode) { return !mode.teams.empty(); });
  if (has_teams) rules.push_back(sent_by<apply_set_team>(Sender::Server));
  return rules;
}

bool player_may_send(const Game& game, const WorldCommand& command) {
  return command.type != WorldCommand::input_type && command.type < game.commands().types.size() &&
         game.command_rule(command.type).sender == Sender::Player &&
         game.commands().types[command.type].valid(command.payload.bytes.data());
}

}  // namespace mastaba
