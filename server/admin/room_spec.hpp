#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "mastaba/bots.hpp"
#include "text/json.hpp"

namespace mastaba {

constexpr int max_players_or_bots = 4000;
constexpr int places_in_player_room = 16;
constexpr std::array<std::string_view, 3> skill_names{"easy", "normal", "hard"};

inline std::string_view skill_name(Skill skill) { return skill_names.at(static_cast<std::size_t>(skill)); }

// A room as an operator describes it.
struct RoomSpec {
  std::string name = "main";
  std::vector<std::string> maps;  // none for the game's default
  std::string mode;               // empty for each map's own
  std::string tuning_file;
  std::optional<std::string> password;  // none for the server's
  int max_players = 64;
  int bots = 0;
  int bot_fill = 0;
  Skill bot_skill = Skill::Normal;
  std::optional<std::uint64_t> seed;
  bool endless = false;
  bool unlisted = false;

  // Throws InputError for an unknown key or a wrong value.
  void set(std::string_view key, const Json& value);
  // What `set` takes. It holds the password.
  Json json() const;

  friend bool operator==(const RoomSpec&, const RoomSpec&) = default;
};

// The rooms that an operator's configuration asks for.
struct RoomPlan {
  std::vector<RoomSpec> rooms{RoomSpec()};  // the first also lends its settings to those that players open
  std::string password;                     // of every room that has none of its own
  int player_rooms = 0;
  std::vector<std::string> player_room_maps;  // none for all that are built in

  // For the rooms that players open, with every map that they may choose.
  RoomSpec player_room_spec(const Game& game) const;
};

// So that it means the same after a start from another folder. Empty stays empty.
std::string whole_path(const std::string& path);
// A comma separates maps, unless the whole is the name of a file. Files are sought in the folder.
std::vector<std::string> listed_maps(const std::vector<std::string>& values,
                                     const std::filesystem::path& folder = {});

}  // namespace mastaba
