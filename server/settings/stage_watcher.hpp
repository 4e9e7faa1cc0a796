#pragma once

#include <set>

#include "platform/file_watch.hpp"
#include "server/replication/stage_library.hpp"

namespace mastaba {

// What a rotation is made from, as a user has named it.
struct RotationFiles {
  std::vector<std::string> maps;  // one for each round
  std::string mode;               // empty for each map's own
  std::string tuning;             // empty for the game's own
};

// Reads maps and tuning files again when they are saved, and makes rounds of them. Each file that is broken
// is logged once, and its rounds stay as they are. All of it is slow, and is for one thread at a time.
class StageWatcher {
 public:
  StageWatcher(StageLibrary& library, Log log) : library_(library), log_(std::move(log)) {}

  // From now on it watches these files, and no others.
  void watch(std::span<const RotationFiles> all);
  // Call with a pause of FileWatch::poll_interval. Returns whether any file has been read.
  bool poll();

  // The rotation that those files gave, on their latest versions. A round that has not changed keeps its
  // stage.
  std::vector<Round> latest_rotation(const RotationFiles& files, const std::vector<Round>& rotation);
  // The round on which a match of `map` goes on, in its own mode. Nothing if it stays as it is.
  std::optional<Round> latest_match(const std::string& map, const Round& match, const Tuning& tuning);

 private:
  template <class Value>
  struct Source {
    FileWatch files;
    std::optional<Value> value;
    std::vector<std::string> warnings;  // of the last reading
    std::set<std::string> reported;     // the problems of this version
    bool is_first_version = true;

    const Value* latest() const { return files.is_current() ? &*value : nullptr; }
  };

  template <class Value>
  bool poll_source(std::string_view kind, const std::string& name, Source<Value>& source,
                   const FileWatch::Reader& read);
  template <class Value>
  void report(std::string_view kind, const std::string& name, Source<Value>& source, std::string problem);
  // Null unless the file is readable, and differs from the round's level.
  const Level* changed_level(const std::string& map, const Round& round) const;
  // Both throw InputError.
  Round playable_round(const Level& level, const std::string& mode, const Tuning& tuning);
  std::vector<Round> rotation_under(const Tuning& tuning, const RotationFiles& files,
                                    std::vector<Round> rotation);

  StageLibrary& library_;
  Log log_;
  std::map<std::string, Source<Level>> maps_;
  std::map<std::string, Source<Tuning>> tunings_;
  std::multimap<std::string, Round> checked_;  // since the last poll, by the mode that was asked for
};

}  // namespace mastaba
