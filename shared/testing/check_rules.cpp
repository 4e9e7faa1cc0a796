#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <stdexcept>

#include "level/load.hpp"
#include "mastaba/sim/step.hpp"
#include "mastaba/testing.hpp"
#include "record/file_encoder.hpp"
#include "record/resume.hpp"
#include "sim/bot_team.hpp"
#include "sim/map/placement.hpp"
#include "sim/players.hpp"
#include "sim/prediction/prediction.hpp"
#include "text/formats/json.hpp"

namespace mastaba {
namespace {

void require_equal(const WorldState& original, const WorldState& other, std::string_view complaint) {
  if (original == other) return;
  const Json differences = differences_json(original, other, 1);
  std::string where = "in which entities have existed";
  if (!differences.empty()) {
    const Json& first = differences.front();
    where =
        fmt::format("in {} of {} {}: {} against {}", json_text(first["field"]), json_text(first["archetype"]),
                    json_text(first["entity"]), json_text(first["a"]), json_text(first["b"]));
  }
  throw std::logic_error(fmt::format("{}. It differs {}", complaint, where));
}

void require_in_range(const WorldState& world, std::span<const WorldEvent> events) {
  const std::vector<Description>& types = world.game().components().types;
  world.each([&](EntityId entity) {
    for (std::size_t column = 0; column < types.size(); ++column) {
      if (world.has(entity, column)) types[column].require_valid(world.bytes(entity, column));
    }
  });
  for (const WorldEvent& happened : events)
    world.game().events().types[happened.type].require_valid(happened.payload.bytes.data());
}

// Throws at a bot's invalid input or command. A server would ignore it, but a bot on the network would stop.
class CheckedBrain final : public Brain {
 public:
  explicit CheckedBrain(std::unique_ptr<Brain> brain) : brain_(std::move(brain)) {}

  Payload think(const BotView& view) override {
    const Payload input = brain_->think(view);
    view.world.game().input().require_valid(input.bytes.data());
    return input;
  }

  std::vector<WorldCommand> commands(const BotView& view) override {
    std::vector<WorldCommand> commands = brain_->commands(view);
    for (const WorldCommand& command : commands) {
      if (player_may_send(view.world.game(), command)) continue;
      const Description& type = view.world.game().commands().types.at(command.type);
      type.require_valid(command.payload.bytes.data());
      throw std::logic_error(fmt::format("a bot sends '{}', which is no command for players", type.name));
    }
    return commands;
  }

 private:
  std::unique_ptr<Brain> brain_;
};

BotSupport checked(const BotSupport& bots) {
  return {[&bots](const BrainOptions& options) {
    return std::make_unique<CheckedBrain>(bots.make_brain(options));
  }};
}

// Players who come and go, and send any input or command that a server would accept from them.
class RandomPlayers {
 public:
  RandomPlayers(std::uint64_t seed, int most_players)
      : random_{seed}, count_(std::clamp(most_players / 2, 1, 2)) {}

  int count() const { return count_; }

  // Appends their commands for the next tick.
  void act(const WorldState& world, std::vector<WorldCommand>& commands) {
    const Game& game = world.game();
    for (int number = 0; number < count_; ++number) {
      const PlayerId id{.high = 1, .low = static_cast<std::uint64_t>(number)};
      const EntityId self = find_player(world, id);
      if (!self || !world.get<Player>(self).connected) {
        if (random_.one_in(ticks_per_second / 2))
          commands.push_back(game.command(Join{.id = id, .name = PlayerName::of("Monkey")}));
      } else if (random_.one_in(ticks_per_visit)) {
        commands.push_back(random_.one_in(2) ? game.command(Leave{}, self)
                                             : game.command(Disconnect{}, self));
      } else {
        for (std::size_t type = 0; type < game.commands().types.size(); ++type) {
          const int ticks_apart = type == WorldCommand::input_type ? ticks_per_input : ticks_per_second;
          if (game.command_rule(type).sender == Sender::Player && random_.one_in(ticks_apart))
            commands.push_back(any_command(world, type, self));
        }
      }
    }
  }

 private:
  static constexpr int ticks_per_input = 8;
  static constexpr int ticks_per_visit = 10 * ticks_per_second;

  WorldCommand any_command(const WorldState& world, std::size_t type, EntityId sender) {
    WorldCommand command{.type = static_cast<std::uint8_t>(type),
                         .target = sender,
                         .view_lag_ticks = static_cast<std::uint8_t>(random_.between(0, max_view_lag_ticks))};
    for (const Field& field : world.game().commands().types[type].fields) {
      if (field.kind != FieldKind::Text) field.write(command.payload.bytes.data(), any_value(world, field));
    }
    return command;
  }

  std::int64_t any_value(const WorldState& world, const Field& field) {
    if (field.kind == FieldKind::Entity && !random_.one_in(4)) {
      const EntityId entity = world.id_at(random_.next() % world.slots().size());
      return entity.index + (std::int64_t{entity.generation} << 16);
    }
    // Mistakes gather at the ends of a range.
    if (random_.one_in(4)) return random_.one_in(2) ? field.min : field.max;
    const std::uint64_t choices =
        static_cast<std::uint64_t>(field.max) - static_cast<std::uint64_t>(field.min) + 1;
    const std::uint64_t above_min = choices == 0 ? random_.next() : random_.next() % choices;
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(field.min) + above_min);
  }

  Random random_;
  int count_;
};

// Steps one match in three worlds that must stay equal: the original, a copy, and one that is often reloaded.
class Trial {
 public:
  Trial(const std::shared_ptr<const Stage>& stage, const BotSupport& bots, const RuleCheck& check)
      : stage_(stage),
        setup_{choose_mode(*stage, {})},
        seeds_{check.seed},
        random_players_(check.seed, most_players()),
        team_(stage->game(), checked(bots),
              {std::min(check.bots, most_players() - random_players_.count()), {.seed = check.seed}}) {
    require_playable(*stage, setup_.mode);
  }

  void advance() {
    if (!world_.alive(world_entity) || world_.get<Progress>(world_entity).wants_next_level) begin_match();
    if (world_.tick() % ticks_per_second == 0) save_and_load();

    std::vector<WorldCommand> commands;
    views_.rebuild(world_, stage_.get());
    team_.act(stage_, world_, views_, commands);
    random_players_.act(world_, commands);
    predict_as_a_client(commands);

    std::vector<WorldEvent> events;
    step(*stage_, world_, commands, events, scratch_);
    require_in_range(world_, events);
    step(*stage_, copy_, commands, events, scratch_);
    require_equal(world_, copy_, not_deterministic);
    Scratch unused_so_far(stage_->game());
    step(*reloaded_.stage, reloaded_.world, commands, events, unused_so_far);
    require_equal(world_, reloaded_.world, "a world that was saved and loaded goes another way");
  }

 private:
  static constexpr std::string_view not_deterministic =
      "a copy of the world goes another way, so a rule reads something outside the world";

  int most_players() const { return stage_->game().most_players(setup_.mode); }

  WorldState next_world(std::uint64_t seed) const {
    return create_next_world(world_, *stage_, setup_, seed, [](PlayerId /*any*/) { return true; });
  }

  void begin_match() {
    const std::uint64_t seed = seeds_.next();
    copy_ = next_world(seed);
    world_ = next_world(seed);
    require_equal(world_, copy_, not_deterministic);
    require_in_range(world_, {});
    save_and_load();
  }

  // Each tick is predicted for one viewer. A spectator and all the players take turns.
  void predict_as_a_client(std::span<const WorldCommand> commands) try {
    std::vector<EntityId> viewers{EntityId{}};
    world_.each<Player>([&](EntityId player, const Player& /*any*/) { viewers.push_back(player); });
    WorldCommand input{.target = viewers[world_.tick() % viewers.size()]};
    const Game& game = stage_->game();
    if (input.target)
      std::memcpy(input.payload.bytes.data(), world_.bytes(input.target, game.input_column()),
                  game.input().size());
    WorldState view(game);
    views_.fill({input.target, input.target, /*spectates=*/!input.target}, view);
    std::vector<WorldEvent> events;
    std::vector<WorldCommand> own{input};
    std::ranges::copy_if(commands, std::back_inserter(own), [&](const WorldCommand& command) {
      return command.target == input.target && player_may_send(game, command);
    });
    Prediction{input.target}.step(*stage_, view, own, events, scratch_);
  } catch (const std::exception& error) {
    throw std::logic_error(
        fmt::format("a rule that a client predicts fails there, where refs find only what is predicted: {}",
                    error.what()));
  }

  void save_and_load() {
    const Buffer save = encode_save({stage_, world_});
    const Recording file(std::string(reinterpret_cast<const char*>(save.data()), save.size()));
    reloaded_ = resume_from(stage_->game(), file).checkpoint;
    require_equal(world_, reloaded_.world, "a save does not hold the whole world");
  }

  std::shared_ptr<const Stage> stage_;
  Setup setup_;
  Random seeds_;
  RandomPlayers random_players_;
  BotTeam team_;
  WorldState world_{stage_->game()};
  WorldState copy_{stage_->game()};
  Checkpoint reloaded_{stage_, WorldState(stage_->game())};
  ViewIndex views_{stage_->game()};
  Scratch scratch_{stage_->game()};
};

std::vector<std::string> maps_to_check(const Game& game, const RuleCheck& check) {
  if (!check.maps.empty()) return check.maps;
  std::vector<std::string> maps;
  for (const EmbeddedFile& file : game.definition().maps) {
    if (!map_name(file).empty()) maps.emplace_back(map_name(file));
  }
  return maps;
}

}  // namespace

std::vector<std::string> check_rules(const Game& game, const BotSupport& bots, const RuleCheck& check) {
  const std::vector<std::string> maps = maps_to_check(game, check);
  if (maps.empty()) return {"there is no map to check: the game has none, and RuleCheck names none"};
  std::vector<std::string> problems;
  for (const std::string& map : maps) {
    int tick = 0;
    try {
      Trial trial(std::make_shared<const Stage>(game, load_level(map, game.definition().maps)), bots, check);
      for (tick = 1; tick <= check.ticks; ++tick) trial.advance();
    } catch (const std::exception& error) {
      problems.push_back(fmt::format("{}, seed {}, tick {}: {}", map, check.seed, tick, error.what()));
    }
  }
  return problems;
}

}  // namespace mastaba
