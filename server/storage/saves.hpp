#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "record/resume.hpp"

namespace mastaba {

struct SaveListing {
  std::string name;
  std::uintmax_t bytes = 0;
  std::int64_t saved_unix_s = 0;
  std::optional<std::string> room_id;  // none if the file cannot be read
  std::optional<std::string> map;
};

// Whether a user means a file and not a save's name. The spelling alone decides: a file's path holds a slash
// or ends in .mrec.
bool is_save_file(std::string_view typed);

// Where saves are kept by name. Any thread may use it, and waits. Everything throws InputError for a bad
// name.
class SaveStore {
 public:
  virtual ~SaveStore() = default;

  virtual void store(const Checkpoint& room, std::string_view name) = 0;
  // Nothing if there is none of that name.
  virtual std::optional<Resumption> find(std::string_view name) = 0;
  // Sorted by name.
  virtual std::vector<SaveListing> list() = 0;
};

// The folder of saved rooms.
class Saves final : public SaveStore {
 public:
  // A save that is replaced is kept under its name with this after it.
  static constexpr std::string_view previous_suffix = ".previous";

  Saves(const Game& game, std::filesystem::path folder) : game_(game), folder_(std::move(folder)) {}

  // As save_name. Also throws InputError for a name under which replaced saves are kept.
  static std::string name_to_write(std::string_view typed);
  // As save_name, but it also takes the name of a replaced save.
  static std::string name_to_read(std::string_view typed);
  // Throws InputError for a name that no save can have.
  std::filesystem::path file_of(std::string_view name) const;

  // Returns the file. Throws InputError, and leaves an earlier save of that name whole.
  std::filesystem::path write(const Checkpoint& room, std::string_view name);
  // Takes a save's name or the path of any recording: see is_save_file. Throws InputError.
  Resumption read(const std::string& name_or_path) const;

  void store(const Checkpoint& room, std::string_view name) override { write(room, name); }
  std::optional<Resumption> find(std::string_view name) override;
  std::vector<SaveListing> list() override;

 private:
  struct Described {
    std::filesystem::file_time_type written;
    SaveListing listing;
  };

  Described describe(const std::filesystem::directory_entry& file) const;

  const Game& game_;
  std::filesystem::path folder_;
  std::mutex mutex_;
  std::set<std::string> being_written_;
  std::map<std::string, Described> described_;  // so that a listing reads only what has changed
};

}  // namespace mastaba
