#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "mastaba/sim/step.hpp"
#include "record/playback.hpp"
#include "record/verify.hpp"
#include "server/tool/commands.hpp"
#include "text/formats/json.hpp"
#include "text/unicode/user_text.hpp"

namespace mastaba {
namespace {

constexpr std::size_t max_traced_changes = 100'000;

// Reads the recording for `work`, and puts the file's name before any InputError from that.
template <class Work>
auto with_recording(const std::string& file, Work work) {
  const Recording recording = Recording::read(file);
  try {
    return work(recording);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", file, error.what()));
  }
}

void go_to(Playback& playback, std::optional<Tick> tick) {
  playback.seek(tick.value_or(playback.last_tick()));
  if (!tick || playback.tick() == *tick) return;
  const bool in_a_gap = *tick > playback.first_tick() && *tick < playback.last_tick();
  throw InputError(in_a_gap ? fmt::format("tick {} lies in a gap after tick {}", *tick, playback.tick())
                            : fmt::format("it has no tick {}: it runs from {} to {}", *tick,
                                          playback.first_tick(), playback.last_tick()));
}

EntityId entity_called(const WorldState& world, const std::string& typed) {
  const std::string name = clean_text(typed, sizeof(PlayerName));
  EntityId by_id;
  EntityId by_exact_name;
  EntityId by_name;
  world.each([&](EntityId entity) {
    const auto* player = world.find<Player>(entity);
    if (name == std::to_string(entity.index) || entity_id_json(entity) == name) by_id = entity;
    if (player != nullptr && player->name.view() == name) by_exact_name = entity;
    if (player != nullptr && same_name(player->name.view(), name)) by_name = entity;
  });
  if (by_id) return by_id;
  return by_exact_name ? by_exact_name : by_name;
}

// The entity's state, and those of its channels that are not at their defaults.
Json traced_values(Playback& playback, EntityId entity) {
  const WorldState& world = playback.world();
  if (!world.alive(entity)) return {{"state", nullptr}};
  Json values{{"state", state_of(world, entity).name}};
  if (!playback.exact()) return values;
  Json& channels = values["channels"] = Json::object();
  const TypeTable& table = world.game().channels();
  for (std::size_t i = 0; i < table.types.size(); ++i) {
    const Description& type = table.types[i];
    const std::byte* record = playback.channels().record(entity) + table.offsets[i];
    if (!type.equal(record, type.defaults.data())) channels[type.name] = record_json(type, record);
  }
  return values;
}

Json trace_json(Playback& playback, const InspectOptions& options) {
  const Tick from = std::max(options.from.value_or(0), playback.first_tick());
  const Tick to = std::min(options.to.value_or(playback.last_tick()), playback.last_tick());
  if (from > to) {
    throw InputError(fmt::format("it has no tick between --from and --to: it runs from {} to {}",
                                 playback.first_tick(), playback.last_tick()));
  }
  // Channels exist only after a step.
  playback.seek(from - 1);
  while (playback.tick() < from) playback.advance();
  Json changes = Json::array();
  Json last;
  EntityId entity;
  do {
    if (!playback.world().alive(entity)) {
      if (const EntityId found = entity_called(playback.world(), options.entity)) entity = found;
    }
    Json values = traced_values(playback, entity);
    if (!entity || values == last) continue;
    if (changes.size() == max_traced_changes) {
      throw InputError(fmt::format("the trace has over {} changes: end it by tick {}", max_traced_changes,
                                   playback.tick() - 1));
    }
    changes.push_back({{"tick", playback.tick()}, {"entity", entity_id_json(entity)}});
    changes.back().update(values);
    last = std::move(values);
  } while (playback.tick() < to && playback.advance());
  if (!entity)
    throw InputError(fmt::format("there is no entity {:?} from tick {} to {}", options.entity, from, to));
  return {{"from", from}, {"to", to}, {"changes", std::move(changes)}};
}

Json moment_json(Playback& playback, const InspectOptions& options) {
  go_to(playback, options.tick);
  const WorldState& world = playback.world();
  Json report{{"tick", world.tick()},
              {"exact", playback.exact()},
              {"map", playback.stage()->level().name},
              {"phase", phase_of(world)}};
  if (options.entity.empty()) {
    report.update(world_json(world));
  } else if (const EntityId entity = entity_called(world, options.entity)) {
    report["entities"] = Json::array({entity_json(world, entity)});
  } else {
    throw InputError(fmt::format("there is no entity {:?} at tick {}", options.entity, world.tick()));
  }
  return report;
}

Json mismatch_json(const Mismatch& mismatch) {
  Json json{{"tick", mismatch.tick}};
  if (!mismatch.evidence) return json;
  const Json found = differences_json(mismatch.evidence->recorded, mismatch.evidence->simulated, 1);
  if (found.empty()) return json;
  json.update({{"shows_at_tick", mismatch.evidence->recorded.tick()},
               {"entity", found[0]["entity"]},
               {"archetype", found[0]["archetype"]},
               {"field", found[0]["field"]},
               {"recorded", found[0]["a"]},
               {"simulated", found[0]["b"]}});
  return json;
}

}  // namespace

int print_verification(const Game& game, const std::string& file, bool as_json) {
  return with_recording(file, [&](const Recording& recording) {
    const Verdict verdict = verify_recording(game, recording);
    const std::span<const Segment> segments = recording.segments();
    Json report{{"ticks", verdict.ticks},
                {"verified", verdict.problem.empty()},
                {"truncated", recording.truncated()},
                {"first_tick", segments.empty() ? Json() : Json(segments.front().first_tick)},
                {"last_tick", segments.empty() ? Json() : Json(segments.back().last_tick)}};
    report["matches"] = Json::array();
    for (const Segment* start : recording.match_starts()) {
      const std::string& id = start->room.match.id;
      report["matches"].push_back(
          {{"id", id.empty() ? Json() : Json(id)}, {"first_tick", start->first_tick}});
    }
    if (!verdict.problem.empty()) report["problem"] = verdict.problem;
    if (verdict.mismatch) report["mismatch"] = mismatch_json(*verdict.mismatch);
    print_report(report, as_json);
    return verdict.problem.empty() ? exit_success : exit_failure;
  });
}

int print_inspection(const Game& game, const InspectOptions& options, bool as_json) {
  const Json report = with_recording(options.file, [&](const Recording& recording) {
    Playback playback(game, recording);
    return options.from || options.to ? trace_json(playback, options) : moment_json(playback, options);
  });
  fmt::print("{}\n", report.dump(as_json ? -1 : 2, ' ', false, Json::error_handler_t::replace));
  return exit_success;
}

int print_differences(const Game& game, const DiffOptions& options, bool as_json) {
  bool exact = true;
  const auto world_of = [&](std::size_t side) {
    return with_recording(options.files.at(side), [&](const Recording& recording) {
      Playback playback(game, recording);
      go_to(playback, options.ticks.at(side));
      exact = exact && playback.exact();
      return playback.world();
    });
  };
  std::array worlds{world_of(0), world_of(1)};
  if (!exact) std::ranges::for_each(worlds, reduce_to_track);
  const Json found = differences_json(worlds[0], worlds[1], options.most);
  if (as_json) {
    const Json report{
        {"tick_a", worlds[0].tick()}, {"tick_b", worlds[1].tick()}, {"exact", exact}, {"differences", found}};
    print_report(report, /*as_json=*/true);
  } else {
    fmt::print("tick {} against tick {}{}: {}\n", worlds[0].tick(), worlds[1].tick(),
               exact ? "" : ", as the track shows them", found.empty() ? "no differences" : "");
    for (const Json& one : found) {
      fmt::print("{} {} {}: {} -> {}\n", one["archetype"].get<std::string>(),
                 one["entity"].get<std::string>(), one["field"].get<std::string>(), json_text(one["a"]),
                 json_text(one["b"]));
    }
  }
  return found.empty() ? exit_success : exit_failure;
}

}  // namespace mastaba
