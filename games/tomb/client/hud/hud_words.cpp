#include <fmt/core.h>

#include "tomb/client/hud/hud.hpp"
#include "tomb/rules/hero/hero.hpp"
#include "tomb/rules/match/career.hpp"
#include "tomb/rules/match/raid.hpp"
#include "tomb/rules/props/props.hpp"

namespace tomb::client {
namespace {

std::string result_of(const WorldState& world) {
  const auto& facts = world.get<match::Match>(match_entity);
  if (is_raid(world)) {
    if (world.get<Progress>(world_entity).outcome != Outcome::Won) return "The tomb keeps you";
    return "You escaped in " + stopwatch_text(match::seconds_of(world.now() - facts.began));
  }
  if (facts.winning_team != teams::none)
    return facts.winning_team == sun_team ? "The Sun wins" : "The Moon wins";
  return facts.winner_name.view().empty() ? "A draw" : " wins";
}

std::string goal_of(const Scene& scene) {
  if (is_raid(scene.world)) return "Gather the relics, then reach the exit";
  const int limit = match::rules(mode_of(scene.world)).score_limit(scene.stage->tuning());
  if (teams::all(scene.world).empty()) return fmt::format("The first to score {} wins", limit);
  const int team = teams::of(scene.world, scene.self);
  const std::string side =
      team == teams::none ? "" : fmt::format("You play for the {}. ", teams::all(scene.world)[team].name);
  if (mode_of(scene.world) == capture_mode) return side + "Carry the other team's relic to your altar";
  return side + fmt::format("The first team to score {} wins", limit);
}

// Of the nearest gate whose switch has been let go.
std::string gate_notice(const Scene& scene) {
  constexpr int noticed_px = 900;
  constexpr int let_go_ticks = 20;
  const WorldState& world = scene.world;
  if (!world.has<Position>(scene.focus)) return {};
  std::pair<Fixed, std::int64_t> nearest{noticed_px, 0};
  world.each<props::Gate>([&](EntityId entity, const props::Gate& gate) {
    const std::int64_t left_ticks = gate.closes - world.now();
    if (left_ticks <= 0 || left_ticks > gate.open_ticks - let_go_ticks) return;
    nearest = std::min(nearest, {length(world.position(entity) - world.position(scene.focus)), left_ticks});
  });
  return nearest.second > 0 ? fmt::format("The gate falls in {}", whole_seconds(nearest.second)) : "";
}

std::string raid_notice(const Scene& scene) {
  const WorldState& world = scene.world;
  const auto& raid = world.get<match::Raid>(match_entity);
  if (!raid.escaped || world.get<Setup>(world_entity).endless) return gate_notice(scene);
  return fmt::format("The exit waits {} s for {} more", whole_seconds(raid.exit_closes - world.now()),
                     raid.awaited);
}

std::string capture_notice(const Scene& scene) {
  const WorldState& world = scene.world;
  bool carries = false;
  bool is_robbed = false;
  world.each<teams::Member, Body>([&](EntityId relic, const teams::Member& /*member*/, const Body& /*body*/) {
    if (&archetype_of(world, relic) != &props::team_relic) return;
    carries = carries || (scene.focus && world.get<Position>(relic).parent == scene.focus);
    is_robbed =
        is_robbed || (teams::allied(world, relic, scene.focus) && &state_of(world, relic) != &props::at_home);
  });
  if (carries)
    return is_robbed ? "You cannot score until your own relic is back" : "Carry the relic to your altar";
  return is_robbed ? "Get your relic back" : "";
}

bool has_voted(const Scene& scene) {
  const auto* vote = scene.world.find<match::PauseVote>(scene.self);
  return vote != nullptr && vote->wanted;
}

std::string joined_hints(std::initializer_list<std::string> parts) {
  std::string line;
  for (const std::string& part : parts) {
    if (!part.empty()) line += (line.empty() ? "" : "   ·   ") + part;
  }
  return line;
}

// Empty while nobody votes. A recording may have the votes without their count.
std::string pause_votes(const Scene& scene) {
  const auto* tally = scene.world.find<match::PauseTally>(match_entity);
  if (tally == nullptr && !has_voted(scene)) return {};
  std::string count = tally != nullptr
                          ? fmt::format("{} of {} voted for a pause", tally->votes, tally->voters)
                          : "You voted for a pause";
  if (scene.is_replay || !scene.self) return count;
  if (has_voted(scene)) return joined_hints({count, key_hint(scene, "pause", "takes yours back")});
  const bool is_paused = &state_of(scene.world, match_entity) == &match::paused;
  return joined_hints({count, is_paused ? "" : key_hint(scene, "pause", "agrees")});
}

}  // namespace

std::string key_hint(const Scene& scene, std::string_view action, std::string_view effect) {
  const std::string key = scene.key_name(action);
  return key.empty() ? key : fmt::format("{} {}", key, effect);
}

std::string with_key_names(const Scene& scene, std::string_view text) {
  std::string named;
  for (std::size_t close = text.find('}'); close != std::string_view::npos; close = text.find('}')) {
    const std::size_t open = text.rfind('{', close);
    const std::string key = open < close ? scene.key_name(text.substr(open + 1, close - open - 1)) : "";
    named.append(text.substr(0, key.empty() ? close + 1 : open)).append(key);
    text.remove_prefix(close + 1);
  }
  return named.append(text);
}

std::string key_reminder(const Scene& scene) {
  if (scene.is_replay) return {};
  const auto hint = [&](std::string_view action, std::string_view effect) {
    return key_hint(scene, action, effect);
  };
  const std::string general =
      joined_hints({hint("scoreboard", "scores"), hint("chat", "chats"), hint("menu", "menu")});
  if (scene.self) {
    // On a touch screen each control bears its action's name.
    if (scene.key_name("whip") == "Whip") return {};
    return joined_hints({key_hint(scene, "left", "/ " + hint("right", "move")), hint("jump", "jumps"),
                         hint("whip", "whips"), hint("pause", "pauses"), hint("colour", "colour"), general});
  }
  const auto* followed = scene.world.find<Player>(scene.focus);
  return joined_hints({fmt::format("Watching {}", followed != nullptr ? followed->name.view() : "the room"),
                       hint("follow", "follows another"), general});
}

std::optional<Banner> banner_of(const Scene& scene) {
  const WorldState& world = scene.world;
  const State* phase = &state_of(world, match_entity);
  const auto& facts = world.get<match::Match>(match_entity);
  if (world.get<Clock>(world_entity).held) return Banner{"One moment", "The match is on hold"};
  if (phase == &match::countdown)
    return Banner{std::to_string(std::max<std::int64_t>(1, whole_seconds(facts.phase_ends - world.now()))),
                  goal_of(scene)};
  if (phase == &match::paused) {
    if (facts.paused_by_admin) return Banner{"Paused", "An admin paused the match"};
    const std::string votes = pause_votes(scene);
    return Banner{"Paused", votes.empty() ? "Most players voted for a pause" : votes};
  }
  if (phase != &match::game_over) return std::nullopt;
  return Banner{result_of(world),
                fmt::format("Next match in {}", whole_seconds(facts.next_map_tick - world.tick())),
                std::string(facts.winner_name.view())};
}

std::string notice_of(const Scene& scene) {
  const WorldState& world = scene.world;
  if (has_voted(scene)) return pause_votes(scene);
  if (match::is_entombed(world, scene.focus))
    return "You have spent your share of the lives. A teammate can free you, or light a checkpoint";
  if (world.has<Player>(scene.focus) && &state_of(world, scene.focus) == &hero::dead) {
    const PlayTick rises =
        world.get<Behaviour>(scene.focus).since + scene.stage->tuning().section<LifeTuning>().dead_ticks;
    return fmt::format("Rising again in {}", std::max<std::int64_t>(1, whole_seconds(rises - world.now())));
  }
  if (world.has<match::PauseTally>(match_entity)) return pause_votes(scene);
  const State* phase = &state_of(world, match_entity);
  if (phase == &match::waiting) return "Warm-up: waiting for more players";
  const bool has_just_begun = world.now() - world.get<Behaviour>(match_entity).since < ticks_per_second;
  if (phase == &match::playing && has_just_begun && !world.get<Setup>(world_entity).endless) return "Go!";
  if (is_raid(world)) return raid_notice(scene);
  return mode_of(world) == capture_mode ? capture_notice(scene) : "";
}

}  // namespace tomb::client
