#include "sim/profiles/stints.hpp"

#include <algorithm>
#include <cstring>

#include "mastaba/tools/profiles.hpp"
#include "sim/players.hpp"
#include "sim/renaming.hpp"

namespace mastaba {
namespace {

bool has_profile(const Game& game) { return game.definition().profile != nullptr; }

void apply_stage_profile(ServerActor target, const StageProfile& order) {
  const Run& run = target.run();
  std::span<const std::byte> value = profile_of(run.world, target.id());
  if (value.empty()) value = run.game.profile().defaults;
  run.scratch.staged_profile = {
      .is_there = true, .stint = order.stint, .value = {value.begin(), value.end()}};
}

const Field* field_with_name_hash(const Description& profile, std::uint32_t name_hash) {
  const auto is_it = [&](std::string_view name) { return hash_of_field_name(name) == name_hash; };
  for (const Field& field : profile.fields) {
    if (is_it(field.name) || std::ranges::any_of(field.former_names, is_it)) return &field;
  }
  return nullptr;
}

void apply_profile_field(ServerActor target, const SetProfileField& order) {
  detail::StagedProfile& staged = target.run().scratch.staged_profile;
  const Field* field = field_with_name_hash(target.run().game.profile(), order.name_hash);
  if (!staged.is_there || field == nullptr) return;
  if (field->kind == FieldKind::Text) {
    field->write_text(staged.value.data(), order.text.view());
    return;
  }
  const std::optional<std::int64_t> number =
      field->kind == FieldKind::Enum ? value_known_as(*field, order.text.view()) : order.number;
  if (number) field->write(staged.value.data(), std::clamp(*number, field->min, field->max));
}

void apply_take_profile(ServerActor target, const TakeProfile& /*order*/) {
  if (!target.has<Player>()) return;
  const bool has_changed = take_staged_profile(target.run(), target.id());
  if (has_changed) target.raise(profiles::Changed{});
}

SetProfileField command_for_field(const Field& field, const std::byte* value) {
  SetProfileField order{.name_hash = hash_of_field_name(field.name)};
  using OrderText = decltype(order.text);
  if (field.kind == FieldKind::Text) {
    order.text = OrderText::of(field.read_text(value));
  } else if (field.kind == FieldKind::Enum) {
    const std::int64_t number = std::clamp(field.read(value), field.min, field.max);
    order.text = OrderText::of(field.value_names[number]);
  } else {
    order.number = field.read(value);
  }
  return order;
}

}  // namespace

bool profiles::is_loaded(ServerActor player) {
  const auto* stint = has_profile(player.run().game) ? player.find<Stint>() : nullptr;
  return stint == nullptr || stint->loaded;
}

void results::mark_start(ServerContext world) {
  const ServerActor holder = world[world_entity];
  if (has_column<MatchStart>(holder.run().game)) holder.add(MatchStart{world.now()});
}

// It is named after the profile, so that a save keeps both or neither.
Description base_of_profile(const Description& profile) {
  constexpr std::string_view suffix = "_at_stint_start";
  Description base = profile;
  base.name += suffix;
  for (std::string& former : base.former_names) former += suffix;
  base.key = hash_of_field_name(base.name) | 1U;
  base.sees = Sees::Server;
  base.hashed = false;
  base.kept = false;
  return base;
}

std::vector<CommandRule> profile_command_rules() {
  return {sent_by<apply_stage_profile>(Sender::Server), sent_by<apply_profile_field>(Sender::Server),
          sent_by<apply_take_profile>(Sender::Server)};
}

// FNV-1a. Recordings hold it, so it never changes.
std::uint32_t hash_of_field_name(std::string_view name) {
  std::uint32_t hash = 2166136261U;
  for (const char letter : name) hash = (hash ^ static_cast<std::uint8_t>(letter)) * 16777619U;
  return hash;
}

void stage_profile(const WorldState& world, EntityId target, Stint stint, std::span<const std::byte> value,
                   std::vector<WorldCommand>& commands) {
  const Game& game = world.game();
  std::span<const std::byte> staged = profile_of(world, target);
  if (staged.empty()) staged = game.profile().defaults;
  commands.push_back(game.command(StageProfile{stint}, target));
  for (const Field& field : game.profile().fields) {
    if (std::memcmp(&staged[field.offset], &value[field.offset], field.size) != 0)
      commands.push_back(game.command(command_for_field(field, value.data())));
  }
}

bool take_staged_profile(Run& run, EntityId player) {
  detail::StagedProfile& staged = run.scratch.staged_profile;
  if (!staged.is_there) return false;
  staged.is_there = false;
  const std::span<const std::byte> before = profile_of(run.world, player);
  const bool is_same = !before.empty() && run.game.profile().equal(before.data(), staged.value.data()) &&
                       profiles::is_loaded({run, player}) == staged.stint.loaded;
  run.world.add(player, run.game.profile_column(), staged.value.data());
  run.world.add(player, run.game.profile_base_column(), staged.value.data());
  run.world.add(player, staged.stint);
  return !is_same;
}

std::span<const std::byte> profile_of(const WorldState& world, EntityId entity) {
  const Game& game = world.game();
  if (!has_profile(game) || !world.has(entity, game.profile_column())) return {};
  return {world.bytes(entity, game.profile_column()), game.profile().size()};
}

std::optional<ProfileShare> share_of(const WorldState& world, EntityId entity) {
  const std::span<const std::byte> value = profile_of(world, entity);
  const std::size_t base_column = world.game().profile_base_column();
  if (value.empty() || !world.has<Stint>(entity) || !world.has(entity, base_column)) return std::nullopt;
  const PlayerId account = account_of(world, entity);
  if (account == PlayerId{}) return std::nullopt;
  const std::byte* base = world.bytes(entity, base_column);
  return ProfileShare{
      account, world.get<Stint>(entity), {base, base + value.size()}, {value.begin(), value.end()}};
}

void carry_profile(const WorldState& before, EntityId from, WorldState& world, EntityId to) {
  const Game& game = world.game();
  const std::span<const std::byte> profile = profile_of(before, from);
  if (profile.empty()) return;
  world.add(to, game.profile_column(), profile.data());
  world.add(to, game.profile_base_column(), profile.data());
  if (const auto* stint = before.find<Stint>(from)) world.add(to, *stint);
}

}  // namespace mastaba
