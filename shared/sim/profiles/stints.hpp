#pragma once

#include <optional>
#include <span>
#include <vector>

#include "mastaba/sim/actor.hpp"

// How a profile enters a world, by recorded commands, and how what became of it is read back.

namespace mastaba {

using detail::ProfileShare;
using detail::Stint;

constexpr std::size_t max_profile_fields = 1024;
constexpr std::size_t max_profile_text_bytes = 96;

// On the world's entity, once the rules have called results::mark_start.
struct MatchStart {
  PlayTick at;

  static constexpr auto describe() {
    return component("match_start", Sees::Server, field("at", &MatchStart::at)).unhashed();
  }
};

// Stages the target's profile, or the defaults if the target is no player. The Join or TakeProfile that
// follows gives it to a player.
struct StageProfile {
  Stint stint;

  static constexpr auto describe() { return record("stage_profile", field("stint", &StageProfile::stint)); }
};

// Changes the staged profile. Fields and enum values go by name, so that a recording still plays when the
// profile has other fields.
struct SetProfileField {
  std::int64_t number = 0;
  std::uint32_t name_hash = 0;
  Text<max_profile_text_bytes> text;

  static constexpr auto describe() {
    return record("set_profile_field", field("number", &SetProfileField::number),
                  field("name_hash", &SetProfileField::name_hash), field("text", &SetProfileField::text));
  }
};

struct TakeProfile {
  static constexpr auto describe() { return record("take_profile"); }
};

// The component that holds a profile as its stint began.
Description base_of_profile(const Description& profile);
std::vector<CommandRule> profile_command_rules();
std::uint32_t hash_of_field_name(std::string_view name);

// Appends the commands that stage `value`, for that player or, with world_entity, for one who is to join.
void stage_profile(const WorldState& world, EntityId target, Stint stint, std::span<const std::byte> value,
                   std::vector<WorldCommand>& commands);
// Gives the player the staged profile, if there is one. Returns whether the player's rules would notice.
bool take_staged_profile(Run& run, EntityId player);

// Empty if the entity has none.
std::span<const std::byte> profile_of(const WorldState& world, EntityId entity);
// Nothing for a bot, for a player whose account is unknown, and in a game without a profile.
std::optional<ProfileShare> share_of(const WorldState& world, EntityId entity);
// Gives the player its profile in the next match, as the base of a stint that still needs a new id.
void carry_profile(const WorldState& before, EntityId from, WorldState& world, EntityId to);

}  // namespace mastaba
