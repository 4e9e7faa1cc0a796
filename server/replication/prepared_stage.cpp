#include "server/replication/prepared_stage.hpp"

#include "net/snapshot/entity_size.hpp"

namespace mastaba {

PreparedStage::PreparedStage(std::shared_ptr<const Stage> source)
    : stage(std::move(source)), hash(LevelHash::of(stage->level())) {
  require_entities_fit(stage->game());
  MessageWriter writer;
  const auto level =
      wire::CreateLevelData(writer.builder(), add_bytes(writer.builder(), encode_level(stage->level())));
  level_message = share_message(writer.finish(wire::Type::LevelData, level));
  GameDescription game = GameDescription::of(stage->game(), stage->tuning());
  description = encode_description(game);
  codebook = std::make_unique<const Codebook>(std::move(game));
}

}  // namespace mastaba
