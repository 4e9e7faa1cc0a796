#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "level/codec.hpp"
#include "mastaba/sim/stage.hpp"

namespace mastaba {

class ServerRules;

// The levels that a client has, by hash: built in, downloaded earlier, or in use by another session.
// Sessions on one thread may share it, and then share each Stage.
class StageCache {
 public:
  static constexpr std::size_t max_files = 64;  // past this, the oldest download is deleted

  // Downloads are kept in `folder`, such as user_folder(UserFolder::Cache) / "levels", unless it is empty.
  explicit StageCache(const Game& game, std::filesystem::path folder = {})
      : game_(&game), folder_(std::move(folder)) {}

  // The same object as last time, if the description is the same. Throws InputError for a malformed one.
  std::shared_ptr<const ServerRules> rules(std::span<const std::byte> encoded_description);

  // Null if the level has to be downloaded. Its name only says which built-in map is worth a look.
  std::shared_ptr<const Stage> find(const LevelHash& hash, std::string_view name, const Tuning& tuning);
  // Throws InputError unless the bytes hold the level with that hash.
  std::shared_ptr<const Stage> add(const LevelHash& hash, std::span<const std::byte> encoded,
                                   const Tuning& tuning);

 private:
  struct Entry {
    LevelHash hash;
    std::weak_ptr<const Stage> stage;
  };

  std::shared_ptr<const Stage> share(const LevelHash& hash, Level level, const Tuning& tuning);
  void store(const LevelHash& hash, std::span<const std::byte> encoded) const;

  const Game* game_;
  std::filesystem::path folder_;
  std::vector<Entry> in_use_;
  std::shared_ptr<const ServerRules> rules_;
};

}  // namespace mastaba
