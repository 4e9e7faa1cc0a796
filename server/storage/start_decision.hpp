#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "mastaba/sim/ids.hpp"

namespace mastaba {

constexpr int crashes_to_set_tick_aside = 3;
constexpr int crashes_to_start_anew = 5;

// All that decides what one room does when the server starts.
struct StartFacts {
  // How far a room has come. Its epoch rises also when an admin's load turns its ticks back.
  struct Progression {
    std::uint32_t epoch = 0;
    Tick tick = 0;

    friend auto operator<=>(const Progression&, const Progression&) = default;
  };
  // The save that --load names.
  struct Save {
    std::string name;
    std::uint64_t hash = 0;         // of its world; 0 if it cannot be read
    std::uint64_t loaded_hash = 0;  // of the save that its room had been loaded from
    Progression at;
  };
  // The room's last recorded match.
  struct Match {
    bool is_in_rotation = false;  // by its map and mode
    bool endless = false;
    bool from_save = false;
    std::string loaded_name;  // of the save that --load once gave the room, if any
    std::uint64_t loaded_hash = 0;
    Progression at;
    int crashes = 0;  // at one tick
  };

  bool fresh = false;
  bool endless = false;
  bool names_match = true;     // a map or a mode is asked for
  bool asks_otherwise = true;  // map, mode or endless differ from when the server last ran
  std::optional<Save> save;
  std::optional<Match> last;
};

struct StartDecision {
  enum class Action : std::uint8_t { GoOn, Load, StartAnew };

  Action action;
  std::string_view reason;
};

StartDecision decide_start(const StartFacts& facts);

}  // namespace mastaba
