// Duneball: two teams of two shove and shoot a ball into each other's goal. This is all of its data.
#pragma once

#include <mastaba/bots.hpp>
#include <mastaba/rules.hpp>
#include <mastaba/tools/circles.hpp>
#include <mastaba/tools/math.hpp>
#include <mastaba/tools/profiles.hpp>
#include <mastaba/tools/rays.hpp>
#include <mastaba/tools/teams.hpp>

namespace duneball {
using namespace mastaba;

struct Input {
  Vec2 walk;
  Vec2 aim;  // zero keeps the last
  bool shoots = false;
  bool beams = false;
  bool kicks = false;
  bool dashes = false;

  static constexpr auto describe() {
    return component("input", Sees::Owner, field("walk", &Input::walk).range(-1, 1).precision(0.0625_fx),
                     field("aim", &Input::aim).range(-1, 1).precision(0.0078125_fx),
                     field("shoots", &Input::shoots), field("beams", &Input::beams).one_shot(),
                     field("kicks", &Input::kicks).one_shot(), field("dashes", &Input::dashes).one_shot());
  }
};

enum class Kit : std::uint8_t { Gunner, Sniper, Sprinter };
constexpr std::array<std::string_view, 3> enum_names(Kit /*tag*/) { return {"Gunner", "Sniper", "Sprinter"}; }

// A component that outlasts the match, and also the command that sets it.
struct Loadout {
  Kit kit = Kit::Gunner;

  static constexpr auto describe() {
    return component("loadout", Sees::Everyone, field("kit", &Loadout::kit)).kept();
  }
};

// The profile, which the server keeps for each account.
struct Career {
  std::int32_t experience = 0;

  static constexpr auto describe() {
    return component("career", Sees::Team, field("experience", &Career::experience).range(0, 1'000'000));
  }
};

struct Arms {
  Vec2 aim{1, 0};
  PlayTick next_shot;
  PlayTick next_beam;
  PlayTick next_dash;

  static constexpr auto describe() {
    return component("arms", Sees::Everyone, field("aim", &Arms::aim).precision(0.03125_fx),
                     field("next_shot", &Arms::next_shot), field("next_beam", &Arms::next_beam),
                     field("next_dash", &Arms::next_dash));
  }
};

// A component that only the team is sent, and also the command that sets it.
struct Marker {
  Vec2 place;
  PlayTick until;

  static constexpr auto describe() {
    return component("marker", Sees::Team, field("place", &Marker::place).range(0, 4096),
                     field("until", &Marker::until));
  }
};

struct Ball {
  EntityId last_player;

  static constexpr auto describe() {
    return component("ball", Sees::Everyone, field("last_player", &Ball::last_player));
  }
};

// Each has a sound of its name.
enum class Deed : std::uint8_t { Shot, Beam, Kick, Dash, Hit, Goal };
constexpr std::array<std::string_view, 6> enum_names(Deed /*tag*/) {
  return {"shot", "beam", "kick", "dash", "hit", "goal"};
}

struct Effect {
  Deed deed = Deed::Shot;
  Vec2 reach;  // from its subject's centre to where it lands

  static constexpr auto describe() {
    return event("effect", Audience::Nearby, field("deed", &Effect::deed),
                 field("reach", &Effect::reach).precision(1));
  }
};

struct Rules {
  Fixed walk_px_per_tick = 1.9_fx;
  Fixed ball_drag = 0.015_fx;
  std::int32_t winning_goals = 3;

  static constexpr auto describe() {
    return record("rules", field("walk_px_per_tick", &Rules::walk_px_per_tick).tunable(0.5, 4),
                  field("ball_drag", &Rules::ball_drag).tunable(0, 0.25),
                  field("winning_goals", &Rules::winning_goals).tunable(1, 99));
  }
};

constexpr Fixed kick_reach_px = 26;
constexpr Fixed beam_reach_px = 320;

inline constexpr Ref bodies{"bodies"};
inline constexpr Ref balls{"balls"};
extern const Archetype runner, bullet, ball, goal;
extern const State spent, stunned, waiting, playing, celebrating, over;

void equip(Actor self, const Loadout& choice);
void mark(ServerActor self, const Marker& order);
void go_to_start(ServerActor self);

const Game& game();
BotSupport bots();
std::span<const EmbeddedFile> map_files();
std::span<const EmbeddedFile> asset_files();

}  // namespace duneball
