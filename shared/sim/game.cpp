#include "mastaba/sim/game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <climits>
#include <stdexcept>

#include "mastaba/sim/actor.hpp"
#include "mastaba/sim/level.hpp"
#include "mastaba/sim/physics.hpp"
#include "mastaba/sim/random.hpp"
#include "mastaba/tools/teams.hpp"
#include "sim/definition_checks.hpp"
#include "sim/input_error.hpp"
#include "sim/lobby/lobby_limits.hpp"
#include "sim/map/map_origin.hpp"
#include "sim/players.hpp"
#include "sim/prediction/marks.hpp"
#include "sim/profiles/stints.hpp"
#include "sim/renaming.hpp"

namespace mastaba {
namespace {

// These two are made on first use, so that a Game can be a global whatever the order of initialisation.
const State& no_state() {
  static const State state{.name = "None"};
  return state;
}

const Archetype& world_archetype() {
  static const Archetype archetype{
      .name = "world",
      .components = {Clock{}, Setup{}, Extent{}, Progress{}, Random{}},
      .reach = Reach::Everyone,
      .predicted = true,
  };
  return archetype;
}

GameDefinition with_defaults(GameDefinition game) {
  static const Archetype endless_match{.name = "match", .reach = Reach::Everyone};
  if (game.program_name.empty()) game.program_name = game.name;
  if (game.match == nullptr) game.match = &endless_match;
  if (game.systems.empty())
    game.systems = {run_control, run_behaviour, apply_gravity, apply_friction, move_bodies};
  if (game.modes.empty()) game.modes = {{"match"}};
  if (game.default_map.empty()) {
    const auto first =
        std::ranges::find_if(game.maps, [](const EmbeddedFile& file) { return !map_name(file).empty(); });
    if (first != game.maps.end()) game.default_map = map_name(*first);
  }
  return game;
}

// The position of `item`, which is added if it is new. Ids are one byte wide, and names stand for them in
// files.
template <class T>
std::uint8_t enlist(std::vector<const T*>& list, const T* item) {
  const auto found = std::ranges::find(list, item->name, &T::name);
  if (found != list.end()) {
    require_of_definition(*found == item, fmt::format("two different things are named '{}'", item->name));
    return static_cast<std::uint8_t>(found - list.begin());
  }
  require_of_definition(list.size() < 256, "it has more than 256 states, modules or refs");
  list.push_back(item);
  return static_cast<std::uint8_t>(list.size() - 1);
}

// Keeps every record aligned for any field.
std::uint32_t append_aligned(std::vector<std::byte>& block, std::span<const std::byte> record) {
  const std::size_t offset = block.size();
  block.resize(offset + (record.size() + 7) / 8 * 8);
  std::ranges::copy(record, block.data() + offset);
  return static_cast<std::uint32_t>(offset);
}

}  // namespace

std::optional<std::size_t> TypeTable::find(std::string_view name) const {
  const auto found = std::ranges::find(types, name, &Description::name);
  if (found == types.end()) return std::nullopt;
  return found - types.begin();
}

Game::Game(GameDefinition definition)
    : definition_(with_defaults(std::move(definition))), states_{&no_state()} {
  require_sound(definition_);
  has_teams_ = std::ranges::any_of(definition_.modes, [](const Mode& mode) { return !mode.teams.empty(); });
  for (const Archetype* archetype : {&world_archetype(), definition_.match, definition_.player}) {
    list_archetype(*archetype, 0);
  }
  for (const Archetype* archetype : definition_.archetypes) list_archetype(*archetype, 0);
  for (const Kind& kind : kinds_) {
    if (kind.archetype->timeline == Timeline::Everyone) share_timeline(*kind.archetype);
  }
  if (definition_.profile != nullptr) profile_base_ = base_of_profile(*definition_.profile);
  make_component_table();

  command_rules_ = all_command_rules(definition_);
  TypeList commands;
  for (const CommandRule& rule : command_rules_) commands.push_back(rule.type);
  commands_ = make_table(commands);

  TypeList channels = types<Fall>();
  for (const Description* type : definition_.channels) enlist(channels, type);
  channels_ = make_table(channels);
  events_ = make_table(definition_.events);
  for (const TypeTable* table : {&commands_, &events_}) {
    for (const Description& type : table->types) {
      require_of_definition(type.size() <= Payload::capacity,
                            fmt::format("'{}' is over {} bytes", type.name, Payload::capacity));
    }
  }

  tuning_sections_ = make_table(definition_.tuning);
  input().require_valid(input().defaults.data());
  for (const Description& section : tuning_sections_.types) section.require_valid(section.defaults.data());
  default_tuning_ = tuning_sections_.defaults;
  for (std::size_t i = 0; i < tuning_sections_.types.size(); ++i) {
    add_tuning_keys(nullptr, tuning_sections_.types[i], tuning_sections_.offsets[i]);
  }
  for (Kind& kind : kinds_) add_first_values(kind);
  require_distinct_former_names(*this);
  require_sound_limits(*this);
}

void Game::list_archetype(const Archetype& archetype, int depth) {
  require_of_definition(depth < max_parent_depth,
                        fmt::format("the parts of '{}' nest too deeply", archetype.name));
  const auto listed =
      std::ranges::find(kinds_, archetype.name, [](const Kind& kind) { return kind.archetype->name; });
  if (listed == kinds_.end()) {
    require_of_definition(kinds_.size() < 256, "it has more than 256 archetypes");
    require_sound(archetype);
    Kind kind{.archetype = &archetype, .easing = archetype.easing.value_or(Easing{})};
    for (const State* state : archetype.states) kind.states.push_back(StateId{enlist(states_, state)});
    for (const Module* module : archetype.modules) enlist(modules_, module);
    for (const Module* module : archetype.spare_modules) enlist(modules_, module);
    for (const Ref* ref : archetype.refs) kind.refs.push_back(enlist(refs_, ref));
    kinds_.push_back(std::move(kind));
  } else {
    require_of_definition(listed->archetype == &archetype,
                          fmt::format("two archetypes are named '{}'", archetype.name));
  }
  for (const Archetype* part : archetype.parts) list_archetype(*part, depth + 1);
}

void Game::share_timeline(const Archetype& archetype) {
  // Guesses about other players go wrong often and by far, so their errors fade slowly.
  constexpr Easing gentle{.share_per_tick = 0.18_fx, .max_px_per_tick = 4, .snap_px = 160};
  has_shared_timeline_ = true;
  Kind& kind = kinds_[static_cast<std::size_t>(id_of(archetype))];
  kind.shared = true;
  kind.easing = archetype.easing.value_or(gentle);
  for (const Archetype* part : archetype.parts) share_timeline(*part);
}

// The hash goes by column. So what only some games need comes after the game's own, where it moves nothing.
TypeList Game::list_components() const {
  TypeList components = types<Behaviour, Position, Body, Pipeline, Parts, Owner, Player, PlayerId, Score,
                              Viewpoint, Velocity, Gravity, Friction, Collider, Obstacle>();
  enlist(components, definition_.input);
  for (const Description* type : definition_.components) enlist(components, type);
  bool predicts_spawns = false;
  for (const Kind& kind : kinds_) {
    for (const Ingredient& ingredient : kind.archetype->components) enlist(components, ingredient.type);
    if (kind.archetype->timeline != Timeline::Interpolated) predicts_spawns = true;
  }
  if (definition_.figures != nullptr) enlist(components, definition_.figures);
  if (definition_.profile != nullptr) {
    for (const Description* type : {definition_.profile, &profile_base_}) enlist(components, type);
    for (const Description* type : types<Stint, PlayerAccount>()) enlist(components, type);
  }
  if (predicts_spawns) enlist(components, &description_of<SpawnMark>());
  if (has_teams_) {
    for (const Description* type : types<teams::Member, teams::Scores>()) enlist(components, type);
  }
  // A game that uses every column itself does without these.
  for (const Description* type :
       types<PlayerAccount, MapOrigin, CommandCursor, TeleportCount, MatchStart>()) {
    const bool is_needed = type == &description_of<PlayerAccount>() && !definition_.leaderboards.empty();
    if (is_needed || components.size() < TypeIndex::max_types) enlist(components, type);
  }
  std::ranges::stable_partition(components, &Description::hashed);
  return components;
}

void Game::make_component_table() {
  TypeList components = list_components();
  components_ = make_table(components);
  input_column_ = enlist(components, definition_.input);
  if (definition_.profile != nullptr) {
    profile_column_ = enlist(components, definition_.profile);
    profile_base_column_ = enlist(components, &std::as_const(profile_base_));
  }
  for (std::size_t column = 0; column < components.size(); ++column) {
    const Description& type = *components[column];
    if (type.hashed) hashed_columns_ |= bit_of(column);
    if (type.sees == Sees::Team) team_columns_ |= bit_of(column);
    if (!type.kept) continue;
    kept_columns_ |= bit_of(column);
    require_of_definition(
        std::ranges::count(type.fields, FieldKind::Entity, &Field::kind) == 0,
        fmt::format("'{}' is kept for the next match, where the entity that it names is gone", type.name));
  }
}

bool Game::hides_anything() const {
  const auto is_for_team = [](const Kind& kind) { return kind.archetype->reach == Reach::Team; };
  return definition_.visibility.rule != nullptr || team_columns_ != 0 ||
         std::ranges::any_of(kinds_, is_for_team) ||
         std::ranges::count(events_.types, Audience::Team, &Description::audience) > 0;
}

int Game::most_players(ModeId id) const {
  const int most = definition_.players.most > 0 ? definition_.players.most : INT_MAX;
  int places = 0;
  for (const TeamDefinition& team : mode(id).teams) places += team.size;
  return places > 0 ? std::min(most, places) : most;
}

std::vector<Ingredient> Game::ingredients_of(const Archetype& archetype) const {
  std::vector<Ingredient> all{Behaviour{.archetype = id_of(archetype)}, Position{}};
  if (!archetype.modules.empty()) {
    Pipeline pipeline;
    for (const Module* module : archetype.modules) {
      require_of_definition(!pipeline.modules.full(),
                            fmt::format("'{}' has too many modules", archetype.name));
      pipeline.modules.push(id_of(*module));
    }
    all.emplace_back(pipeline);
  }
  if (!archetype.parts.empty()) {
    require_of_definition(archetype.parts.size() <= Parts{}.entities.items.size(),
                          fmt::format("'{}' has too many parts", archetype.name));
    all.emplace_back(Parts{});
  }
  all.insert(all.end(), archetype.components.begin(), archetype.components.end());
  if (&archetype != definition_.player) return all;
  for (const Description* type : {definition_.profile, definition_.figures}) {
    if (type != nullptr && std::ranges::count(all, type, &Ingredient::type) == 0) all.emplace_back(*type);
  }
  return all;
}

void Game::add_first_values(Kind& kind) {
  const std::string prefix = std::string(kind.archetype->name) + ".";
  for (const Ingredient& ingredient : ingredients_of(*kind.archetype)) {
    const auto& listed = components_.types;
    const std::size_t column =
        std::ranges::find(listed, ingredient.type->key, &Description::key) - listed.begin();
    require_of_definition(listed[column].valid(ingredient.value.data()),
                          fmt::format("a value of {}{} is out of its range", prefix, ingredient.type->name));
    kind.present |= bit_of(column);
    if (!ingredient.enabled) kind.disabled |= bit_of(column);
    kind.offsets[column] = append_aligned(default_tuning_, ingredient.value);
    add_tuning_keys(kind.archetype, listed[column], kind.offsets[column]);
  }
}

void Game::add_tuning_keys(const Archetype* archetype, const Description& type, std::uint32_t offset) {
  std::string prefix = type.name;
  std::vector<std::string> former_prefixes = type.former_names;
  if (archetype != nullptr) {
    prefix = fmt::format("{}.{}", archetype->name, type.name);
    former_prefixes = former_dotted_names(archetype->name, archetype->formerly, type.name, type.former_names);
  }
  for (Field key : type.fields) {
    if (!key.tunable || key.kind == FieldKind::Text) continue;
    key.former_names = former_dotted_names(prefix, former_prefixes, key.name, key.former_names);
    key.name = fmt::format("{}.{}", prefix, key.name);
    key.offset += offset;
    tuning_keys_.push_back(std::move(key));
  }
}

TypeTable Game::make_table(const TypeList& list) const {
  TypeTable table;
  for (const Description* original : list) {
    Description& type = table.types.emplace_back(*original);
    for (Field& field : type.fields) {
      if (field.name_source == NameSource::Own) continue;
      field.value_names = names_from(field.name_source);
      field.former_values = former_names_from(field.name_source);
      field.max = std::max<std::int64_t>(std::ssize(field.value_names) - 1, 0);
    }
    table.offsets.push_back(append_aligned(table.defaults, type.defaults));
  }
  table.index = TypeIndex(table.types);
  return table;
}

// Calls visit(thing) for each archetype, state, module or mode, in the order of their ids.
template <class Visit>
void Game::each_named(NameSource source, Visit visit) const {
  if (source == NameSource::Archetypes) {
    for (const Kind& kind : kinds_) visit(*kind.archetype);
  } else if (source == NameSource::States) {
    for (const State* state : states_) visit(*state);
  } else if (source == NameSource::Modules) {
    for (const Module* module : modules_) visit(*module);
  } else if (source == NameSource::Modes) {
    for (const Mode& mode : definition_.modes) visit(mode);
  }
}

std::vector<std::string> Game::names_from(NameSource source) const {
  std::vector<std::string> names;
  each_named(source, [&](const auto& thing) { names.emplace_back(thing.name); });
  return names;
}

std::vector<Field::FormerValue> Game::former_names_from(NameSource source) const {
  std::vector<Field::FormerValue> values;
  std::int64_t id = 0;
  each_named(source, [&](const auto& thing) {
    for (const std::string_view name : thing.formerly) values.push_back({std::string(name), id});
    ++id;
  });
  return values;
}

ArchetypeId Game::id_of(const Archetype& archetype) const {
  const auto found = std::ranges::find(kinds_, &archetype, &Kind::archetype);
  if (found == kinds_.end())
    require_of_definition(false, fmt::format("it does not list the archetype '{}'", archetype.name));
  return static_cast<ArchetypeId>(found - kinds_.begin());
}

ModuleId Game::id_of(const Module& module) const {
  const auto found = std::ranges::find(modules_, &module);
  if (found == modules_.end())
    require_of_definition(false, fmt::format("no archetype lists the module '{}'", module.name));
  return static_cast<ModuleId>(found - modules_.begin());
}

ModeId Game::mode_named(std::string_view name) const {
  for (std::size_t i = 0; i < definition_.modes.size(); ++i) {
    if (same_name(definition_.modes[i].name, name)) return static_cast<ModeId>(i);
  }
  for (const Field::FormerValue& former : former_names_from(NameSource::Modes)) {
    if (same_name(former.name, name)) return static_cast<ModeId>(former.value);
  }
  throw InputError(fmt::format("there is no mode {:?}; the modes are {}", name,
                               fmt::join(names_from(NameSource::Modes), ", ")));
}

}  // namespace mastaba
