#include "net/session/stage_cache.hpp"

#include <algorithm>

#include "level/limits.hpp"
#include "level/load.hpp"
#include "net/session/server_rules.hpp"
#include "platform/files.hpp"
#include "sim/input_error.hpp"

namespace mastaba {
namespace {

constexpr std::string_view cached_level_extension = ".level";

std::filesystem::path cached_level_path(const std::filesystem::path& folder, const LevelHash& hash) {
  return folder / (hash.hex() + std::string(cached_level_extension));
}

}  // namespace

std::shared_ptr<const ServerRules> StageCache::rules(std::span<const std::byte> encoded_description) {
  if (!rules_ || !rules_->described_by(encoded_description)) {
    rules_ = std::make_shared<const ServerRules>(*game_, encoded_description);
  }
  return rules_;
}

std::shared_ptr<const Stage> StageCache::find(const LevelHash& hash, std::string_view name,
                                              const Tuning& tuning) {
  std::shared_ptr<const Stage> otherwise_tuned;
  for (const Entry& entry : in_use_) {
    std::shared_ptr<const Stage> stage = entry.stage.lock();
    if (!stage || entry.hash != hash) continue;
    if (stage->tuning() == tuning) return stage;
    otherwise_tuned = std::move(stage);
  }
  if (otherwise_tuned) return share(hash, otherwise_tuned->level(), tuning);

  // The name comes from the server, so it must never reach load_level as a path.
  const std::span<const EmbeddedFile> maps = game_->definition().maps;
  if (std::ranges::find(maps, std::string(name) + ".tmx", &EmbeddedFile::name) != maps.end()) {
    Level level = load_level(name, maps);
    if (LevelHash::of(level) == hash) return share(hash, std::move(level), tuning);
  }

  if (folder_.empty()) return nullptr;
  try {
    const std::string bytes = read_file(cached_level_path(folder_, hash), level_limits::encoded_bytes);
    Level level = decode_level(std::as_bytes(std::span(bytes)));
    return LevelHash::of(level) == hash ? share(hash, std::move(level), tuning) : nullptr;
  } catch (const InputError&) {
    return nullptr;  // absent or damaged: the download will replace it
  }
}

std::shared_ptr<const Stage> StageCache::add(const LevelHash& hash, std::span<const std::byte> encoded,
                                             const Tuning& tuning) {
  if (auto fetched_meanwhile = find(hash, {}, tuning)) return fetched_meanwhile;
  Level level = decode_level(encoded);
  if (LevelHash::of(level) != hash) throw InputError("the level is not the one that was announced");
  if (!folder_.empty()) store(hash, encoded);
  return share(hash, std::move(level), tuning);
}

std::shared_ptr<const Stage> StageCache::share(const LevelHash& hash, Level level, const Tuning& tuning) {
  auto stage = std::make_shared<const Stage>(*game_, std::move(level), tuning);
  std::erase_if(in_use_, [](const Entry& entry) { return entry.stage.expired(); });
  in_use_.push_back({hash, stage});
  return stage;
}

void StageCache::store(const LevelHash& hash, std::span<const std::byte> encoded) const {
  try {
    write_file_atomically(cached_level_path(folder_, hash), encoded);
    std::vector<std::pair<std::filesystem::file_time_type, std::filesystem::path>> files;
    for (const auto& file : std::filesystem::directory_iterator(folder_)) {
      if (file.path().extension() == cached_level_extension) files.emplace_back(file.last_write_time(), file);
    }
    std::ranges::sort(files, std::greater{});
    for (std::size_t i = max_files; i < files.size(); ++i) std::filesystem::remove(files[i].second);
  } catch (const std::runtime_error&) {
    return;  // a folder that cannot be written costs a download next time, and is no reason not to play
  }
}

}  // namespace mastaba
