#include "codec/game_description.hpp"

#include <zstd.h>

#include <bit>
#include <stdexcept>

#include "description_generated.h"
#include "schemas/tables.hpp"
#include "sim/input_error.hpp"
#include "sim/view.hpp"

namespace mastaba {
namespace {

namespace stored = description_format;

constexpr std::size_t max_component_bytes = 4096;
constexpr std::size_t max_archetypes = 256;

auto encode_types(flatbuffers::FlatBufferBuilder& builder, std::span<const Description> types) {
  std::vector<flatbuffers::Offset<stored::Type>> tables;
  for (const Description& type : types) {
    std::vector<flatbuffers::Offset<stored::Field>> fields;
    for (const Field& field : type.fields) {
      const auto name = builder.CreateString(field.name);
      const auto value_names = builder.CreateVectorOfStrings(field.value_names);
      fields.push_back(stored::CreateField(builder, name, static_cast<stored::Kind>(field.kind), field.offset,
                                           field.size, field.min, field.max, field.wire_step, field.one_shot,
                                           value_names));
    }
    const auto name = builder.CreateString(type.name);
    const auto listed = builder.CreateVector(fields);
    tables.push_back(stored::CreateType(builder, name, static_cast<stored::Sees>(type.sees),
                                        static_cast<stored::Audience>(type.audience), listed,
                                        add_bytes(builder, type.defaults), type.hashed));
  }
  return builder.CreateVector(tables);
}

void expect_sound(bool holds) {
  if (!holds) throw InputError("the description of the game is malformed");
}

// Tables may share a string or a list, so a small buffer could unpack into a great deal of memory.
// This counts what it unpacks, and stops at a limit.
class DescriptionReader {
 public:
  GameDescription read(const stored::Game& from) {
    GameDescription game{.name = text(*from.name()), .rules_revision = from.rules_revision()};
    game.components = types(*from.components(), max_component_bytes);
    game.events = types(*from.events(), Payload::capacity);
    game.commands = types(*from.commands(), Payload::capacity);
    expect_sound(!game.commands.empty() && game.components.size() > GameDescription::position_column);
    const std::vector<Field>& position = game.components[GameDescription::position_column].fields;
    expect_sound(position.size() >= 2 && from.archetypes()->size() <= max_archetypes);
    for (const stored::Archetype* archetype : *from.archetypes()) {
      game.archetypes.push_back(first_values(*archetype, game.components));
      game.archetypes.back().parts = parts(*archetype, from.archetypes()->size());
    }
    for (const stored::TuningValue* tuned : *from.tuning()) {
      game.tuning.push_back({text(*tuned->key()), tuned->value()});
    }
    return game;
  }

 private:
  void spend(std::size_t bytes) {
    spent_bytes_ += bytes + sizeof(std::string);
    expect_sound(spent_bytes_ <= 4 * max_description_bytes);
  }
  std::string text(const flatbuffers::String& from) {
    spend(from.size());
    return from.str();
  }
  std::vector<std::byte> bytes(const flatbuffers::Vector<std::uint8_t>& from) {
    spend(from.size());
    return {bytes_of(from).begin(), bytes_of(from).end()};
  }

  Field field(const stored::Field& from, std::size_t struct_bytes) {
    Field made{.name = text(*from.name()),
               .kind = static_cast<FieldKind>(from.kind()),
               .offset = from.offset(),
               .size = from.size(),
               .min = from.min(),
               .max = from.max(),
               .wire_step = from.wire_step(),
               .one_shot = from.one_shot()};
    for (const flatbuffers::String* name : *from.value_names()) made.value_names.push_back(text(*name));
    const bool may_round = made.kind == FieldKind::Fixed && made.size == sizeof(Fixed);
    expect_sound(from.kind() <= stored::Kind::MAX && made.min <= made.max);
    expect_sound(made.size > 0 && std::size_t{made.offset} + made.size <= struct_bytes);
    expect_sound(made.kind == FieldKind::Text || (std::has_single_bit(made.size) && made.size <= 8));
    expect_sound(made.wire_step >= 1 && made.wire_step <= (may_round ? INT32_MAX : 1));
    return made;
  }

  std::vector<Description> types(const flatbuffers::Vector<flatbuffers::Offset<stored::Type>>& from,
                                 std::size_t max_bytes) {
    expect_sound(from.size() <= TypeIndex::max_types);
    std::vector<Description> all;
    for (const stored::Type* type : from) {
      expect_sound(type->sees() <= stored::Sees::MAX && type->audience() <= stored::Audience::MAX);
      Description made{.name = text(*type->name()),
                       .sees = static_cast<Sees>(type->sees()),
                       .audience = static_cast<Audience>(type->audience()),
                       .defaults = bytes(*type->defaults()),
                       .hashed = type->hashed()};
      std::size_t field_bytes = 0;
      for (const stored::Field* listed : *type->fields()) {
        made.add(field(*listed, made.size()));
        field_bytes += listed->size();
      }
      expect_sound(field_bytes <= made.size() && made.size() <= max_bytes);
      all.push_back(std::move(made));
    }
    return all;
  }

  GameDescription::FirstValues first_values(const stored::Archetype& from,
                                            std::span<const Description> components) {
    GameDescription::FirstValues first{text(*from.name()), from.present(), from.disabled(),
                                       bytes(*from.first_values())};
    expect_sound((first.present & ~components_seen(components, Detail::Exact)) == 0);
    std::size_t size = 0;
    for (const int column : ColumnsIn{first.present}) size += components[column].size();
    expect_sound(first.bytes.size() == size);
    return first;
  }

  static std::optional<std::vector<std::uint8_t>> parts(const stored::Archetype& from,
                                                        std::size_t archetype_count) {
    if (from.parts() == nullptr) return std::nullopt;
    expect_sound(from.parts()->size() <= Parts{}.entities.items.size());
    for (const std::uint8_t part : *from.parts()) expect_sound(part < archetype_count);
    return std::vector<std::uint8_t>(from.parts()->begin(), from.parts()->end());
  }

  std::size_t spent_bytes_ = 0;
};

}  // namespace

GameDescription GameDescription::of(const Game& game, const Tuning& tuning) {
  GameDescription made{std::string(game.definition().name), game.definition().rules_revision,
                       game.components().types, game.events().types, game.commands().types};
  const ComponentMask seen = components_seen(made.components, Detail::Exact);
  for (const Kind& kind : game.kinds()) {
    FirstValues first{std::string(kind.archetype->name), kind.present & seen, kind.disabled & seen};
    for (const int column : ColumnsIn{first.present}) {
      const std::byte* value = tuning.first_value(kind, column);
      first.bytes.insert(first.bytes.end(), value, value + made.components[column].size());
    }
    first.parts.emplace();
    for (const Archetype* part : kind.archetype->parts) {
      first.parts->push_back(static_cast<std::uint8_t>(game.id_of(*part)));
    }
    made.archetypes.push_back(std::move(first));
  }
  for (const Field& key : game.tuning_keys()) made.tuning.push_back({key.name, tuning.get(key)});
  return made;
}

std::vector<std::byte> encode_description(const GameDescription& game) {
  flatbuffers::FlatBufferBuilder builder;
  std::vector<flatbuffers::Offset<stored::Archetype>> archetypes;
  for (const GameDescription::FirstValues& first : game.archetypes) {
    const auto name = builder.CreateString(first.archetype);
    const auto values = add_bytes(builder, first.bytes);
    flatbuffers::Offset<flatbuffers::Vector<std::uint8_t>> parts;
    if (first.parts) parts = builder.CreateVector(*first.parts);
    archetypes.push_back(
        stored::CreateArchetype(builder, name, first.present, first.disabled, values, parts));
  }
  std::vector<flatbuffers::Offset<stored::TuningValue>> tuning;
  for (const auto& [key, value] : game.tuning) {
    tuning.push_back(stored::CreateTuningValue(builder, builder.CreateString(key), value));
  }
  const auto name = builder.CreateString(game.name);
  const auto components = encode_types(builder, game.components);
  const auto events = encode_types(builder, game.events);
  const auto commands = encode_types(builder, game.commands);
  const auto archetype_list = builder.CreateVector(archetypes);
  builder.Finish(stored::CreateGame(builder, name, game.rules_revision, components, events, commands,
                                    archetype_list, builder.CreateVector(tuning)));
  if (builder.GetSize() > max_description_bytes)
    throw std::length_error("the game's description is too long");

  std::vector<std::byte> packed(ZSTD_compressBound(builder.GetSize()));
  const std::size_t size = ZSTD_compress(packed.data(), packed.size(), builder.GetBufferPointer(),
                                         builder.GetSize(), ZSTD_CLEVEL_DEFAULT);
  if (ZSTD_isError(size) != 0) throw std::runtime_error(ZSTD_getErrorName(size));
  packed.resize(size);
  return packed;
}

GameDescription decode_description(std::span<const std::byte> bytes) {
  const auto size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
  expect_sound(size > 0 && size <= max_description_bytes);
  std::vector<std::byte> buffer(size);
  expect_sound(ZSTD_decompress(buffer.data(), buffer.size(), bytes.data(), bytes.size()) == size);
  const auto* game = verified_table<stored::Game>(buffer, /*max_depth=*/4, /*max_tables=*/32768);
  expect_sound(game != nullptr);
  return DescriptionReader().read(*game);
}

}  // namespace mastaba
