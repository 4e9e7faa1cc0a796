#include "server/settings/stage_watcher.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "level/load.hpp"
#include "mastaba/sim/step.hpp"
#include "text/formats/tuning_file.hpp"

namespace mastaba {
namespace {

constexpr std::string_view map_kind = "map";
constexpr std::string_view tuning_kind = "tuning file";

template <class Sources>
void keep_sources(Sources& sources, const std::set<std::string>& names) {
  std::erase_if(sources, [&](const auto& source) { return !names.contains(source.first); });
  for (const std::string& name : names) sources.try_emplace(name);
}

// A pipe reads as empty the second time, which would bring back every default.
Tuning read_regular_tuning_file(const Game& game, const std::string& file) {
  std::error_code missing;
  if (std::filesystem::is_other(file, missing))
    throw InputError("it is no regular file, so it cannot be read again");
  return read_tuning_file(game, file);
}

}  // namespace

void StageWatcher::watch(std::span<const RotationFiles> all) {
  std::set<std::string> maps;
  std::set<std::string> tunings;
  for (const RotationFiles& files : all) {
    std::ranges::copy_if(files.maps, std::inserter(maps, maps.end()), is_map_file);
    if (!files.tuning.empty()) tunings.insert(files.tuning);
  }
  keep_sources(maps_, maps);
  keep_sources(tunings_, tunings);
}

template <class Value>
void StageWatcher::report(std::string_view kind, const std::string& name, Source<Value>& source,
                          std::string problem) {
  std::ranges::replace(problem, '\n', ' ');
  const bool is_new = source.reported.insert(problem).second;
  if (!is_new) return;
  log_(LogLevel::Warning,
       fmt::format("the {} {:?} is broken, so the old one plays on: {}", kind, name, problem));
}

template <class Value>
bool StageWatcher::poll_source(std::string_view kind, const std::string& name, Source<Value>& source,
                               const FileWatch::Reader& read) {
  const FileWatch::News news = source.files.poll(read);
  if (news == FileWatch::News::None) return false;
  source.reported.clear();
  if (news == FileWatch::News::Broken) {
    report(kind, name, source, source.files.problem());
  } else if (!source.is_first_version) {  // whoever opened the room has told of the first
    log_(LogLevel::Info, fmt::format("the {} {:?} is read again", kind, name));
    for (const std::string& warning : source.warnings)
      log_(LogLevel::Warning, fmt::format("{} {:?}: {}", kind, name, warning));
  }
  source.is_first_version = false;
  return news == FileWatch::News::Read;
}

bool StageWatcher::poll() {
  const Game& game = library_.game();
  checked_.clear();
  bool has_read = false;
  for (auto& map : maps_) {
    Source<Level>& source = map.second;
    has_read |= poll_source(map_kind, map.first, source, [&](const FileWatch::NoteFile& note) {
      source.warnings.clear();
      const auto warn = [&](const std::string& text) { source.warnings.push_back(text); };
      // A stage's level has the present names, and this one is compared with those.
      source.value = detail::with_present_names(game, load_level_file(map.first, warn, note));
    });
  }
  for (auto& tuning : tunings_) {
    has_read |= poll_source(tuning_kind, tuning.first, tuning.second, [&](const FileWatch::NoteFile& note) {
      note(tuning.first);
      tuning.second.value = read_regular_tuning_file(game, tuning.first);
    });
  }
  return has_read;
}

const Level* StageWatcher::changed_level(const std::string& map, const Round& round) const {
  const Level* level = maps_.contains(map) ? maps_.at(map).latest() : nullptr;
  return level != nullptr && *level != round.stage->level() ? level : nullptr;
}

Round StageWatcher::playable_round(const Level& level, const std::string& mode, const Tuning& tuning) {
  for (auto [next, end] = checked_.equal_range(mode); next != end; ++next) {
    const Stage& stage = *next->second.stage;
    if (stage.tuning() == tuning && stage.level() == level) return next->second;
  }
  Round round = library_.make_round(level, mode, tuning);
  // Rules that throw as a match begins would close the room.
  try {
    create_world(*round.stage, {.mode = round.mode}, /*seed=*/0);
  } catch (const std::exception& error) {
    throw InputError(fmt::format("the game's rules fail on the map {:?}: {}", level.name, error.what()));
  }
  checked_.emplace(mode, round);
  return round;
}

std::vector<Round> StageWatcher::rotation_under(const Tuning& tuning, const RotationFiles& files,
                                                std::vector<Round> rotation) {
  std::map<std::string, std::string> problems;  // by map
  for (std::size_t place = 0; place < rotation.size(); ++place) {
    const std::string& map = files.maps.at(place);
    Round& round = rotation[place];
    try {
      if (const Level* level = changed_level(map, round)) round = playable_round(*level, files.mode, tuning);
    } catch (const InputError& error) {
      problems.emplace(map, error.what());
    }
    if (round.stage->tuning() != tuning) round = playable_round(round.stage->level(), files.mode, tuning);
  }
  // The maps are to blame only once their old versions have worked under this tuning.
  for (const auto& [map, problem] : problems) report(map_kind, map, maps_.at(map), problem);
  return rotation;
}

std::vector<Round> StageWatcher::latest_rotation(const RotationFiles& files,
                                                 const std::vector<Round>& rotation) {
  const Tuning* tuning = tunings_.contains(files.tuning) ? tunings_.at(files.tuning).latest() : nullptr;
  try {
    if (tuning != nullptr) return rotation_under(*tuning, files, rotation);
  } catch (const InputError& error) {
    report(tuning_kind, files.tuning, tunings_.at(files.tuning), error.what());
  }
  return rotation_under(rotation.at(0).stage->tuning(), files, rotation);
}

std::optional<Round> StageWatcher::latest_match(const std::string& map, const Round& match,
                                                const Tuning& tuning) {
  const std::string mode(library_.game().mode(match.mode).name);
  try {
    if (const Level* level = changed_level(map, match)) return playable_round(*level, mode, tuning);
  } catch (const InputError& error) {
    report(map_kind, map, maps_.at(map), error.what());
  }
  if (tuning == match.stage->tuning()) return std::nullopt;
  return library_.round_for_match(match.stage->level(), match.mode, tuning);
}

}  // namespace mastaba
