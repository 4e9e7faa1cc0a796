#include "client/settings/settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "client/settings/toml_comments.hpp"
#include "client/system/client_system.hpp"
#include "mastaba/sim/level.hpp"
#include "platform/files.hpp"
#include "sim/input_error.hpp"
#include "text/formats/toml.hpp"

namespace mastaba {
namespace {

bool is_same_server(const std::string& a, const std::string& b) {
  return SDL_strcasecmp(a.c_str(), b.c_str()) == 0;
}

// A missing file is as good as an empty one.
std::string settings_text(const std::filesystem::path& path) {
  std::error_code ignored;
  if (std::filesystem::status(path, ignored).type() == std::filesystem::file_type::not_found) return {};
  return read_file(path, SettingsFile::max_bytes);
}

// Calls visit(table, key, member...) for each plain value, with that member of every one of `settings`.
void each_setting(auto visit, auto&... settings) {
  visit("player", "name", settings.name...);
  visit("player", "recent_servers", settings.recent_servers...);
  visit("player", "favourite_servers", settings.favourite_servers...);
  visit("volume", "master", settings.volumes.master_percent...);
  visit("volume", "effects", settings.volumes.effects_percent...);
  visit("volume", "interface", settings.volumes.interface_percent...);
  visit("volume", "music", settings.volumes.music_percent...);
  visit("display", "full_screen", settings.full_screen...);
  visit("display", "shake", settings.shake...);
  visit("display", "flashes", settings.flashes...);
}

// The file's content, with whatever this release does not know of. Its functions throw InputError with the
// file, the line and the cause.
class SettingsDocument {
 public:
  SettingsDocument(std::string_view text, std::string_view file_name)
      : file_name_(file_name), root_(parse_toml(text, file_name)) {}

  Settings read() {
    Settings settings;
    each_setting(
        [&](std::string_view table, std::string_view key, auto& value) {
          toml::table* group = table_named(table);
          if (const toml::node* node = group != nullptr ? find(*group, key) : nullptr)
            read_value(*node, key, value);
        },
        settings);
    if (settings.recent_servers.size() > Settings::max_recent_servers)
      settings.recent_servers.resize(Settings::max_recent_servers);
    if (settings.favourite_servers.size() > Settings::max_favourite_servers)
      throw InputError(fmt::format("{}: favourite_servers can hold at most {}", file_name_,
                                   Settings::max_favourite_servers));
    if (toml::table* controls = table_named("controls")) {
      for (const auto& [action, node] : *controls)
        settings.bindings[spelling_in(*controls, action)] = read_controls(node, action);
    }
    return settings;
  }

  // Names the first key that `read` passes over. It may be a slip, or come from a later release.
  std::string stray_key() const {
    for (const auto& [group, node] : root_) {
      if (same_name(group, "controls")) continue;
      if (!node.is_table()) return objection_to(group, "");
      for (const auto& [key, value] : *node.as_table()) {
        if (std::string objection = objection_to(key, group); !objection.empty()) return objection;
      }
    }
    return {};
  }

  // Sets what differs from `before`, and adds what the file lacks.
  void write(const Settings& settings, const Settings& before) {
    each_setting(
        [&](std::string_view table, std::string_view key, const auto& value, const auto& old_value) {
          if (value != old_value || find(ensure_table(table), key) == nullptr)
            set(ensure_table(table), key, value);
        },
        settings, before);
    toml::table& controls = ensure_table("controls");
    for (const auto& [action, old_controls] : before.bindings) {
      if (!settings.bindings.contains(action)) controls.erase(action);
    }
    for (const auto& [action, chosen] : settings.bindings) {
      const auto old = before.bindings.find(action);
      if (old != before.bindings.end() && old->second == chosen) continue;
      std::vector<std::string> spellings;
      for (const Control& control : chosen) spellings.push_back(control.spelling());
      set(controls, action, spellings);
    }
  }

  std::string text() const {
    std::ostringstream out;
    out << toml::toml_formatter(root_, toml::format_flags::allow_unicode_strings) << '\n';
    return out.str();
  }

 private:
  [[noreturn]] void refuse(const toml::source_region& where, std::string_view cause) const {
    throw InputError(fmt::format("{}:{}: {}", file_name_, where.begin.line, cause));
  }

  std::string objection_to(const toml::key& key, std::string_view group) const {
    std::string_view home;
    each_setting([&](std::string_view table, std::string_view known) {
      if (same_name(known, key)) home = table;
    });
    if (!home.empty() && same_name(home, group)) return {};
    return fmt::format("{}:{}: {:?} {}, and has no effect", file_name_, key.source().begin.line, key.str(),
                       home.empty() ? "is no setting" : fmt::format("belongs under [{}]", home));
  }

  // The key as this file spells it, or else as given.
  std::string spelling_in(const toml::table& table, std::string_view key) const {
    const toml::key* found = nullptr;
    for (const auto& [name, node] : table) {
      if (!same_name(name, key)) continue;
      if (found != nullptr)
        refuse(name.source(), fmt::format("{} is also set on line {}", key, found->source().begin.line));
      found = &name;
    }
    return std::string(found != nullptr ? found->str() : key);
  }

  toml::node* find(toml::table& table, std::string_view key) const {
    return table.get(spelling_in(table, key));
  }

  toml::table* table_named(std::string_view name) {
    toml::node* node = find(root_, name);
    if (node != nullptr && !node->is_table())
      refuse(node->source(), fmt::format("{0} must be a table, [{0}]", name));
    return node != nullptr ? node->as_table() : nullptr;
  }

  toml::table& ensure_table(std::string_view name) {
    if (table_named(name) == nullptr) root_.insert(name, toml::table{});
    return *table_named(name);
  }

  void read_value(const toml::node& node, std::string_view key, bool& value) const {
    if (!node.is_boolean())
      refuse(node.source(), fmt::format("{} must be true or false, with no quotes", key));
    value = node.value_or(false);
  }

  void read_value(const toml::node& node, std::string_view key, int& percent) const {
    const double number = node.is_number() ? node.value_or(-1.0) : -1;
    if (number < 0 || number > 100 || number != std::floor(number))
      refuse(node.source(), fmt::format("{} must be a whole number from 0 to 100, with no quotes", key));
    percent = static_cast<int>(number);
  }

  void read_value(const toml::node& node, std::string_view key, std::string& text) const {
    if (!node.is_string()) refuse(node.source(), fmt::format("{} must be text in quotes", key));
    text = node.as_string()->get();
  }

  // One text stands for a list of one.
  void read_value(const toml::node& node, std::string_view key, std::vector<std::string>& texts) const {
    if (const toml::array* list = node.as_array()) {
      for (const toml::node& item : *list) read_value(item, key, texts.emplace_back());
    } else {
      read_value(node, key, texts.emplace_back());
    }
  }

  std::vector<Control> read_controls(const toml::node& node, std::string_view action) const {
    std::vector<std::string> spellings;
    read_value(node, action, spellings);
    std::vector<Control> controls;
    for (const std::string& spelling : spellings) {
      const auto control = Control::spelled(spelling);
      if (!control) refuse(node.source(), fmt::format("there is no key or button named {:?}", spelling));
      controls.push_back(*control);
    }
    return controls;
  }

  void set(toml::table& table, std::string_view key, const auto& value) const {
    table.insert_or_assign(spelling_in(table, key), value);
  }

  void set(toml::table& table, std::string_view key, const std::vector<std::string>& texts) const {
    toml::array list;
    for (const std::string& text : texts) list.push_back(text);
    table.insert_or_assign(spelling_in(table, key), std::move(list));
  }

  std::string file_name_;
  toml::table root_;
};

}  // namespace

void Settings::remember_server(const std::string& server) {
  std::vector<std::string> newest_first{server};
  for (const std::string& known : recent_servers) {
    if (!is_same_server(known, server) && newest_first.size() < max_recent_servers)
      newest_first.push_back(known);
  }
  recent_servers = std::move(newest_first);
}

bool Settings::is_favourite(const std::string& server) const {
  return std::ranges::any_of(favourite_servers,
                             [&](const std::string& known) { return is_same_server(known, server); });
}

bool Settings::set_favourite(const std::string& server, bool wanted) {
  if (wanted && !is_favourite(server) && favourite_servers.size() == max_favourite_servers) return false;
  std::erase_if(favourite_servers, [&](const std::string& known) { return is_same_server(known, server); });
  if (wanted) favourite_servers.push_back(server);
  return true;
}

SettingsFile::SettingsFile(std::filesystem::path path) : path_(std::move(path)) {
  std::error_code unknown;
  is_new_ = std::filesystem::status(path_, unknown).type() == std::filesystem::file_type::not_found;
  try {
    SettingsDocument document(settings_text(path_), path_.string());
    settings_ = document.read();
    saved_ = settings_;
    problem_ = document.stray_key();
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
  if (settings_ == saved_ && !wants_writing_) return true;
  if (path_.empty()) return false;
  try {
    // Since it was read, an editor or a second window may have changed it.
    const std::string original = settings_text(path_);
    SettingsDocument document(original, path_.string());
    document.read();  // throws for a broken file, which must not be rewritten
    document.write(settings_, saved_);
    // What could not be read again, such as a name that is not UTF-8, must not replace a good file.
    SettingsDocument(document.text(), path_.string()).read();
    const std::string text = with_comments_of(original, document.text());
    if (text.size() > max_bytes)
      throw InputError(fmt::format("{}: it would be larger than {} bytes", path_.string(), max_bytes));
    std::error_code unresolved;
    const std::filesystem::path behind_links = std::filesystem::canonical(path_, unresolved);
    write_file_atomically(unresolved ? path_ : behind_links, text);
  } catch (const InputError& error) {
    problem_ = fmt::format("{}. The settings were not saved", error.what());
    return false;
  }
  saved_ = settings_;
  is_new_ = false;
  wants_writing_ = false;
  problem_.clear();
  return true;
}

}  // namespace mastaba
