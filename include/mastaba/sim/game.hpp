#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "mastaba/detail/type_index.hpp"
#include "mastaba/sim/archetype.hpp"
#include "mastaba/sim/boards.hpp"
#include "mastaba/sim/embedded_file.hpp"
#include "mastaba/sim/messages.hpp"
#include "mastaba/sim/world.hpp"

namespace mastaba {

enum class Sender : std::uint8_t { Player, Server };

struct CommandRule {
  const Description* type;
  Sender sender;
  void (*apply)(ServerActor target, const Payload& payload);
  void (*predict)(Actor target, const Payload& payload) = nullptr;
};

namespace detail {

template <auto Function, Side Where, class Command>
CommandRule make_command_rule(Sender sender, void (* /*signature*/)(BasicActor<Where>, const Command&)) {
  const auto call = [](auto target, const Payload& payload) { Function(target, payload.as<Command>()); };
  CommandRule rule{&description_of<Command>(), sender, call};
  if constexpr (Where == Side::Predicted) rule.predict = call;
  return rule;
}

}  // namespace detail

// sent_by<vote>(Sender::Player) lists the command that `void vote(ServerActor, const Vote&)` takes. A
// player's command whose function takes an Actor is predicted.
template <auto Function>
CommandRule sent_by(Sender sender) {
  return detail::make_command_rule<Function>(sender, Function);
}

constexpr int max_teams = 8;

struct TeamDefinition {
  std::string_view name;
  int size = 0;                  // the most players that it takes
  std::uint32_t rgb = 0xFFFFFF;  // its colour in the scoreboard
};

struct Mode {
  std::string_view name;
  std::vector<const Archetype*> needs;  // a map without one of each cannot be played
  FormerNames formerly = {};
  std::vector<TeamDefinition> teams = {};  // see mastaba/tools/teams.hpp
  bool balances_teams = true;              // a player changes sides when others leave the teams uneven
};

// How many players a game is for, bots included.
struct PlayerCount {
  int least = 1;  // the menus add bots up to this
  int most = 0;   // zero for any number; a mode's teams may hold fewer
};

// A whole number of the tuning that the owner of a room may choose in its lobby.
struct LobbyLimit {
  std::string_view label;
  std::string_view key;                      // as in a tuning file, such as "arena.score_limit"
  std::vector<std::int64_t> values;          // to choose from, besides the tuning's own
  std::vector<std::string_view> modes = {};  // in which it is offered; empty for all
};

class Stage;

// Asks whether a player would see an entity if the two stood at these points, which are their centres.
struct SightLine {
  const Stage& stage;
  const WorldState& world;
  EntityId viewer;
  EntityId target;
  Vec2 from;
  Vec2 to;
};

// What the rule hides from a player is not sent to that player, and neither are its events.
struct Visibility {
  bool (*rule)(const SightLine& line) = nullptr;
  // The rule is also asked with each point moved this far, so that an entity arrives before it comes into
  // sight. Make it as far as a player moves in a quarter of a second.
  Fixed margin_px = 32;
};

constexpr int max_input_delay_ticks = 8;

// Lists all that makes up a game. It needs a name, an input and a player; the rest has defaults.
struct GameDefinition {
  std::string_view name;
  std::string_view program_name;       // what its programs and their folders are called; by default its name
  std::uint32_t rules_revision = 1;    // rises whenever the same commands give another result
  Vec2 view_size{640, 360};            // what a player sees, centred on its entity as far as the level allows
  const Description* input = nullptr;  // a component that its owner sees; its default is neutral
  TypeList components;                 // besides those that archetypes start with
  TypeList channels;
  TypeList events;
  TypeList tuning;
  std::vector<CommandRule> commands;
  const Archetype* player = nullptr;
  // It is made with the world, and its state is the match's phase. The default has no states.
  const Archetype* match = nullptr;
  std::vector<const Archetype*> archetypes;
  std::vector<System> systems;  // by default the engine's: control, behaviour, gravity, friction, movement
  std::vector<Mode> modes;      // the first is the default; without any, there is one named "match"
  std::vector<std::string_view> tile_classes;  // besides solid and one_way; at most six
  std::span<const EmbeddedFile> maps;
  std::string_view default_map;  // by default the first
  FormerNames formerly = {};
  // Each present name of a tile class that was renamed, with what it was called.
  std::vector<std::pair<std::string_view, FormerNames>> former_tile_classes = {};
  PlayerCount players = {};
  Visibility visibility = {};
  // A player's input takes effect this much later, and its client has that much less to guess of the others.
  int input_delay_ticks = 0;
  // Two components that every player gets. The server keeps the first for each account, and stores the second
  // in the result of each match. See mastaba/tools/profiles.hpp.
  const Description* profile = nullptr;
  const Description* figures = nullptr;
  std::vector<results::Board> leaderboards = {};
  std::vector<LobbyLimit> lobby_limits = {};
  // A number that goes with a player's Standing, and so reaches those who do not see the player: a colour or
  // a class for the scoreboard. It must follow from what everyone sees, or replays lack it.
  std::uint8_t (*badge)(const WorldState& world, EntityId player) = nullptr;
};

// One of the game's lists of types.
struct TypeTable {
  std::vector<Description> types;
  TypeIndex index;
  std::vector<std::uint32_t> offsets;  // of each type, where they are laid end to end
  std::vector<std::byte> defaults;     // laid end to end

  std::optional<std::size_t> find(std::string_view name) const;
};

// An archetype with all that the engine adds, in the game's numbering.
struct Kind {
  const Archetype* archetype = nullptr;
  ComponentMask present = 0;
  ComponentMask disabled = 0;
  std::array<std::uint32_t, TypeIndex::max_types> offsets{};  // of each first value in the tuning's bytes
  std::vector<StateId> states;                                // beside Archetype::states
  std::vector<std::uint8_t> refs;
  bool shared = false;  // it, or what it is a part of, is on Timeline::Everyone
  Easing easing;
};

// A game as a value: the server, client, bots and tool are handed one. Throws std::logic_error when the
// definition contradicts itself.
class Game {
 public:
  explicit Game(GameDefinition definition);
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;

  const GameDefinition& definition() const { return definition_; }
  const TypeTable& components() const { return components_; }
  const TypeTable& channels() const { return channels_; }
  const TypeTable& events() const { return events_; }
  const TypeTable& commands() const { return commands_; }
  const TypeTable& tuning_sections() const { return tuning_sections_; }
  const CommandRule& command_rule(std::size_t type) const { return command_rules_[type]; }
  const Description& input() const { return commands_.types[WorldCommand::input_type]; }
  std::size_t input_column() const { return input_column_; }
  ComponentMask hashed_columns() const { return hashed_columns_; }

  // These three are for a game that has a profile. The base is the profile as its player's stint began.
  std::size_t profile_column() const { return profile_column_; }
  std::size_t profile_base_column() const { return profile_base_column_; }
  const Description& profile() const { return components_.types[profile_column_]; }

  // The components that only a team sees, and those that pass to the next match.
  ComponentMask team_columns() const { return team_columns_; }
  ComponentMask kept_columns() const { return kept_columns_; }
  bool has_teams() const { return has_teams_; }
  bool has_shared_timeline() const { return has_shared_timeline_; }
  // Whether some players may not know what others do, so that a spectator could help them cheat.
  bool hides_anything() const;
  // INT_MAX if there is no limit.
  int most_players(ModeId id) const;

  std::span<const Kind> kinds() const { return kinds_; }
  const Kind& kind(ArchetypeId id) const { return kinds_[static_cast<std::size_t>(id)]; }
  const Archetype& archetype(ArchetypeId id) const { return *kind(id).archetype; }
  const State& state(StateId id) const { return *states_[static_cast<std::size_t>(id)]; }
  const Module& module(ModuleId id) const { return *modules_[static_cast<std::size_t>(id)]; }
  const Mode& mode(ModeId id) const { return definition_.modes[static_cast<std::size_t>(id)]; }
  std::span<const Ref* const> refs() const { return refs_; }
  ArchetypeId id_of(const Archetype& archetype) const;
  ModuleId id_of(const Module& module) const;
  // Throws InputError, listing the modes.
  ModeId mode_named(std::string_view name) const;

  // The tuning's bytes: its sections, then every archetype's first values. The keys' offsets point into them.
  std::span<const std::byte> default_tuning() const { return default_tuning_; }
  std::span<const Field> tuning_keys() const { return tuning_keys_; }

  template <class Command>
  WorldCommand command(const Command& value, EntityId target = world_entity) const {
    return {.type = static_cast<std::uint8_t>(commands_.index.of<Command>()),
            .target = target,
            .payload = Payload::of(value)};
  }
  // Nothing when the event is of another type.
  template <class Event>
  std::optional<Event> read(const WorldEvent& happened) const {
    if (happened.type != events_.index.of<Event>()) return std::nullopt;
    return happened.payload.as<Event>();
  }

 private:
  void list_archetype(const Archetype& archetype, int depth);
  void share_timeline(const Archetype& archetype);
  TypeList list_components() const;
  void make_component_table();
  std::vector<Ingredient> ingredients_of(const Archetype& archetype) const;
  TypeTable make_table(const TypeList& list) const;
  template <class Visit>
  void each_named(NameSource source, Visit visit) const;
  std::vector<std::string> names_from(NameSource source) const;
  std::vector<Field::FormerValue> former_names_from(NameSource source) const;
  void add_first_values(Kind& kind);
  // For a section of the tuning, the archetype is null.
  void add_tuning_keys(const Archetype* archetype, const Description& type, std::uint32_t offset);

  GameDefinition definition_;
  std::vector<Kind> kinds_;
  std::vector<const State*> states_;
  std::vector<const Module*> modules_;
  std::vector<const Ref*> refs_;
  std::vector<CommandRule> command_rules_;
  TypeTable components_;
  TypeTable channels_;
  TypeTable events_;
  TypeTable commands_;
  TypeTable tuning_sections_;
  Description profile_base_;
  std::size_t input_column_ = 0;
  std::size_t profile_column_ = 0;
  std::size_t profile_base_column_ = 0;
  ComponentMask hashed_columns_ = 0;
  ComponentMask team_columns_ = 0;
  ComponentMask kept_columns_ = 0;
  bool has_teams_ = false;
  bool has_shared_timeline_ = false;
  std::vector<std::byte> default_tuning_;
  std::vector<Field> tuning_keys_;
};

// The entity's archetype and active state. One without states is in the state "None".
inline const Archetype& archetype_of(const WorldState& world, EntityId entity) {
  return world.game().archetype(world.get<Behaviour>(entity).archetype);
}
inline const State& state_of(const WorldState& world, EntityId entity) {
  return world.game().state(world.get<Behaviour>(entity).state);
}

}  // namespace mastaba
