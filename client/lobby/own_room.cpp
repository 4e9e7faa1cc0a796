#include "client/lobby/own_room.hpp"

#include <random>

#include "server/replication/stage_library.hpp"

namespace mastaba {

std::string map_to_host(const Game& game, const OwnServerOptions& options) {
  return options.map.empty() ? std::string(game.definition().default_map) : options.map;
}

RoomOptions own_room(const Game& game, const OwnServerOptions& options, const Tuning& tuning,
                     const Log& log) {
  const std::string map = map_to_host(game, options);
  StageLibrary library(game, log);
  std::random_device entropy;
  const std::uint64_t seed = std::uniform_int_distribution<std::uint64_t>()(entropy);
  const Round round = library.make_round(library.read_level(map), options.mode, tuning);
  std::vector<Round> offered;
  for (const std::string& other : options.offered_maps)
    offered.push_back(other == map ? round : library.make_round(library.read_level(other), "", tuning));
  return {.rotation = {round},
          .seed = seed,
          .max_players = options.max_players,
          .bots = {.count = options.bots, .brain = {.skill = options.bot_skill, .seed = seed}},
          .bot_fill = game.definition().players.least,
          .unlisted = !options.guests,
          .offered = std::move(offered),
          .votes = options.guests.has_value()};
}

}  // namespace mastaba
