#include "client/settings/settings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "client/settings/settings_toml.hpp"
#include "client/system/client_system.hpp"
#include "mastaba/sim/level.hpp"
#include "platform/files.hpp"
#include "sim/input_error.hpp"

namespace mastaba {
namespace {

// A missing file is as good as an empty one.
std::string settings_text(const std::filesystem::path& path) {
  std::error_code ignored;
  if (std::filesystem::status(path, ignored).type() == std::filesystem::file_type::not_found) return {};
  return read_file(path, SettingsFile::max_bytes);
}

}  // namespace

void Settings::remember_server(const std::string& server) {
  std::vector<std::string> newest_first{server};
  for (const std::string& known : recent_servers) {
    if (SDL_strcasecmp(known.c_str(), server.c_str()) != 0 && newest_first.size() < max_recent_servers)
      newest_first.push_back(known);
  }
  recent_servers = std::move(newest_first);
}

SettingsFile::SettingsFile(std::filesystem::path path) : path_(std::move(path)) {
  try {
    const ParsedSettings parsed = parse_settings(settings_text(path_), path_.string());
    settings_ = parsed.settings;
    saved_ = parsed.settings;
    problem_ = parsed.stray_key;
  } catch (const InputError& error) {
    problem_ = fmt::format("{}. The default settings apply until you mend or delete the file", error.what());
  }
}

SettingsFile SettingsFile::of_game(ClientSystem& system, std::string_view title) {
  try {
    return SettingsFile(system.folder(UserFolder::Config) / (name_key(title) + ".toml"));
  } catch (const InputError& error) {
    SettingsFile unsaved;
    unsaved.problem_ = fmt::format("{}, so settings are not kept", error.what());
    return unsaved;
  }
}

void SettingsFile::check_bindings(std::span<const Action> actions) {
  std::vector<std::string_view> names;
  for (const Action& action : actions) {
    if (!action.fixed) names.push_back(action.name);
  }
  for (const auto& binding : settings_.bindings) {
    const auto is_bound = [&](std::string_view name) { return same_name(name, binding.first); };
    if (!problem_.empty() || std::ranges::any_of(names, is_bound)) continue;
    problem_ = fmt::format("{}: {:?} has no effect, since [controls] takes {}", path_.string(), binding.first,
                           fmt::join(names, ", "));
  }
}

bool SettingsFile::save() {
  if (settings_ == saved_) return true;
  if (path_.empty()) return false;
  try {
    // Since it was read, an editor or a second window may have changed it.
    const std::string text = with_changed_settings(settings_text(path_), path_.string(), saved_, settings_);
    // What could not be read again, such as a name that is not UTF-8, must not replace a good file.
    if (text.size() > max_bytes)
      throw InputError(fmt::format("{}: it would be larger than {} bytes", path_.string(), max_bytes));
    parse_settings(text, path_.string());
    std::error_code unresolved;
    const std::filesystem::path behind_links = std::filesystem::canonical(path_, unresolved);
    write_file_atomically(unresolved ? path_ : behind_links, text);
  } catch (const InputError& error) {
    problem_ = fmt::format("{}. The settings were not saved", error.what());
    return false;
  }
  saved_ = settings_;
  problem_.clear();
  return true;
}

}  // namespace mastaba
