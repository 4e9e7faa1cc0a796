#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "client/sound/audio.hpp"
#include "mastaba/client/action.hpp"

namespace mastaba {

class ClientSystem;

struct Settings {
  static constexpr std::size_t max_recent_servers = 8;
  static constexpr std::size_t max_favourite_servers = 24;
  static constexpr std::size_t max_name_bytes = 48;

  std::string name = "Player";
  std::vector<std::string> recent_servers;  // as the user wrote them, the newest first
  std::vector<std::string> favourite_servers;
  Volumes volumes;
  bool full_screen = false;
  bool shake = true;
  bool flashes = true;
  Bindings bindings;

  void remember_server(const std::string& server);
  bool is_favourite(const std::string& server) const;
  // False, and no change, if there are too many.
  bool set_favourite(const std::string& server, bool wanted);

  friend bool operator==(const Settings&, const Settings&) = default;
};

// Settings and the file that keeps them: see docs/settings.md. Trouble with the file never throws.
class SettingsFile {
 public:
  static constexpr std::size_t max_bytes = std::size_t{64} * 1024;

  // A missing file gives the defaults. So does a broken one, with a problem(). An unknown key is a
  // problem too, but the rest applies.
  explicit SettingsFile(std::filesystem::path path);
  // The file in the user's configuration folder, such as tomb.toml for "Tomb".
  static SettingsFile of_game(ClientSystem& system, std::string_view title);

  // Makes it a problem() if the file binds an action that is not among these, or is fixed.
  void check_bindings(std::span<const Action> actions);

  Settings& settings() { return settings_; }
  const Settings& settings() const { return settings_; }
  // Writes what has changed since the last time, if anything, into the file as it is now. It waits for the
  // disk. False, with a problem(), if the file is broken or cannot be written; it is then left as it is.
  bool save();
  // Whether there was no file when it was read, and none has been written since.
  bool is_new() const { return is_new_; }
  // Has the next save write the file, even if nothing has changed.
  void want_written() { wants_writing_ = true; }
  // A message for the user, with the path, the line and the cause. It is empty if all is well.
  const std::string& problem() const { return problem_; }

 private:
  SettingsFile() = default;

  std::filesystem::path path_;
  Settings settings_;
  Settings saved_;
  bool is_new_ = false;
  bool wants_writing_ = false;
  std::string problem_;
};

}  // namespace mastaba
