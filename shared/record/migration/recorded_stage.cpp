#include "record/migration/recorded_stage.hpp"

#include <fmt/core.h>

#include <bit>

#include "level/codec.hpp"
#include "record/format/table.hpp"
#include "record/migration/recorded_tuning.hpp"

namespace mastaba {

using StageTable = StoredTable<recording_format::Stage>;

RecordedStage::RecordedStage(const Game& game, Bytes chunk)
    : description_(decode_description(bytes_of(*StageTable(chunk)->description()))),
      events_(description_.events, game.events().types),
      names_(game, description()) {
  const std::string& name = description().name;
  if (name != game.definition().name && !holds_name(game.definition().formerly, name)) {
    throw UnfitRecording(fmt::format("it is of the game {:?}, and this is {:?}", utf8_prefix(name, 64),
                                     game.definition().name));
  }
  const Field* archetype = description().components[GameDescription::behaviour_column].find("archetype");
  expect_well_formed(archetype != nullptr && archetype->kind == FieldKind::Enum);
  Tuning tuning = recorded_tuning(names_, tuning_losses_);
  same_rules_ = names_.same_data() && tuning_losses_.sentences().empty();
  stage_ = std::make_shared<const Stage>(game, decode_level(bytes_of(*StageTable(chunk)->level())),
                                         std::move(tuning));
}

void RecordedStage::translate(std::span<const WorldEvent> recorded, std::vector<WorldEvent>& events) const {
  for (const WorldEvent& event : recorded) {
    std::optional<WorldEvent> own = events_.convert(event);
    if (!own) continue;
    keep_in_range(names_.game().events().types[own->type], Scope::Whole, own->payload.bytes.data());
    events.push_back(*own);
  }
}

void reduce_to_track(WorldState& world) {
  const std::vector<Description>& types = world.game().components().types;
  world.each([&](EntityId entity) {
    for (ComponentMask left = world.slots()[entity.index].present; left != 0; left &= left - 1) {
      const int column = std::countr_zero(left);
      if (types[column].sees == Sees::Everyone) {
        keep_in_range(types[column], Scope::Track, world.bytes(entity, column));
      } else {
        world.remove(entity, column);
      }
    }
  });
}

}  // namespace mastaba
