#include "tomb/client/effects/sounds.hpp"

#include <algorithm>

#include "tomb/client/hud/hud.hpp"
#include "tomb/rules/events.hpp"
#include "tomb/rules/match/match.hpp"

namespace tomb::client {
namespace {

constexpr double others_moves_gain = 0.5;  // so that a crowd's steps do not drown the blows
constexpr double loudest_landing_px_per_tick = 6;
constexpr int counted_last_seconds = 5;

std::string_view sound_of(const News& news, const Scene& scene) {
  if (news.deed == Deed::Entombed) return "entombed";
  if (news.deed == Deed::Freed) return "freed";
  if (news.deed == Deed::ReachedExit) return "arrived";
  const bool is_own_relic = teams::of(scene.world, scene.focus) == news.relic_team;
  if (news.deed == Deed::Captured) return is_own_relic ? "defeat" : "captured";
  return is_own_relic == (news.deed == Deed::Took) ? "bad_news" : "good_news";
}

std::optional<Cue> cue_of(const WorldEvent& event, const Scene& scene) {
  const Game& game = scene.world.game();
  const auto is_focus = [&](EntityId entity) { return scene.focus && entity == scene.focus; };
  const bool own = is_focus(event.subject);
  const Point place = Point::of(event.position);
  const double move_gain = own ? 1 : others_moves_gain;

  if (const auto jump = game.read<Jumped>(event))
    return Cue{jump->off_wall ? "wall_jump" : "jump", place, own, move_gain};
  if (const auto landing = game.read<Landed>(event)) {
    const double force = std::clamp(landing->px_per_tick.round() / loudest_landing_px_per_tick, 0.25, 1.0);
    return Cue{"land", place, own, move_gain * force};
  }
  if (game.read<Whipped>(event)) return Cue{"whip", place, own, move_gain};
  if (game.read<Blasted>(event)) return Cue{"blast", place, own};
  if (const auto damage = game.read<Damaged>(event))
    return Cue{own ? "hurt" : "hit", place, own || is_focus(damage->attacker)};
  if (const auto death = game.read<Died>(event)) return Cue{"death", place, own || is_focus(death->killer)};
  if (game.read<Respawned>(event)) {
    // The camera has yet to reach the player's own new place.
    return own ? Cue{"respawn", {}, true} : Cue{"respawn", place, false, move_gain};
  }
  // A replay holds every player's Scored events, so only the followed hero's are played.
  if (game.read<Scored>(event) && own) return Cue{"score", {}, true};
  if (game.read<EnemySlain>(event)) return Cue{"enemy_slain", place};
  if (game.read<Shot>(event)) return Cue{"shot", place};
  if (game.read<Healed>(event)) return Cue{"heal", place, own, move_gain};
  if (game.read<RelicFound>(event)) return Cue{"relic", {}, true};
  if (game.read<CheckpointLit>(event)) return Cue{"checkpoint", {}, true};
  if (game.read<DoorOpened>(event)) return Cue{"door", place};
  if (game.read<GateShut>(event)) return Cue{"gate", place};
  if (game.read<SwitchPressed>(event)) return Cue{"switch", place};
  if (const auto news = game.read<News>(event)) return Cue{sound_of(*news, scene), {}, true};
  return std::nullopt;
}

// A spectator of an arena cheers for the winner.
bool ended_well(const Scene& scene) {
  const WorldState& world = scene.world;
  if (is_raid(world)) return world.get<Progress>(world_entity).outcome == Outcome::Won;
  if (const auto team = world.get<match::Match>(match_entity).winning_team; team != teams::none)
    return !scene.self || teams::of(world, scene.self) == team;
  const std::string_view winner = world.get<match::Match>(match_entity).winner_name.view();
  const auto* player = world.find<Player>(scene.self);
  return player != nullptr ? player->name.view() == winner : !winner.empty();
}

}  // namespace

std::string_view Soundtrack::match_sound(const Scene& scene) {
  const WorldState& world = scene.world;
  const State* const before = phase_;
  phase_ = &state_of(world, match_entity);
  const std::int64_t seconds_left =
      whole_seconds(world.get<match::Match>(match_entity).phase_ends - world.now());
  // The drawn clock may step back a little, which must not count a second again.
  const bool next_second = phase_ != before || seconds_left < seconds_left_;
  if (next_second) seconds_left_ = seconds_left;
  if (before == nullptr) return {};

  if (phase_ != before) {
    if (phase_ == &match::playing) return before == &match::paused ? "resume" : "start";
    if (phase_ == &match::paused) return "pause";
    if (phase_ == &match::game_over) return ended_well(scene) ? "victory" : "defeat";
  }
  const auto& setup = world.get<Setup>(world_entity);
  const bool time_runs_out = phase_ == &match::playing && setup.mode != raid_mode && !setup.endless &&
                             seconds_left <= counted_last_seconds;
  return next_second && seconds_left > 0 && (phase_ == &match::countdown || time_runs_out) ? "count" : "";
}

std::string music_of(const Scene& scene) {
  // The results are silent, so that the tune of victory or defeat is heard alone.
  if (&state_of(scene.world, match_entity) == &match::game_over) return {};
  if (scene.world.get<Clock>(world_entity).held) return "menu";
  return is_raid(scene.world) ? "raid" : "arena";
}

std::vector<Cue> Soundtrack::cues(const Scene& scene) {
  std::vector<Cue> cues;
  for (const WorldEvent& event : scene.events) {
    if (const auto cue = cue_of(event, scene)) cues.push_back(*cue);
  }
  if (const std::string_view sound = match_sound(scene); !sound.empty()) cues.push_back({sound, {}, true});
  return cues;
}

}  // namespace tomb::client
