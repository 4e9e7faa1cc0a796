#include "mastaba/sim/tuning.hpp"
#include "tests/shared/sim/toy.hpp"

namespace mastaba::test {
namespace {

// The forgotten field lies in what would be padding, so sizeof cannot tell.
struct Forgetful {
  std::int32_t listed = 0;
  bool also_listed = false;
  bool forgotten = false;

  static constexpr auto describe() {
    return record("forgetful", field("listed", &Forgetful::listed), field("also", &Forgetful::also_listed));
  }
};

struct Doubled {
  std::int32_t a = 0;
  std::int32_t b = 0;

  static constexpr auto describe() {
    return record("doubled", field("a", &Doubled::a), field("b", &Doubled::a));
  }
};

struct Satchel {
  Vec2 place;
  List<Counter, 2> counters;
  Outcome outcome = Outcome::None;
  Text<4> label;

  static constexpr auto describe() {
    return record("satchel", field("place", &Satchel::place).precision(0.5_fx),
                  field("counters", &Satchel::counters), field("outcome", &Satchel::outcome),
                  field("label", &Satchel::label));
  }
};

template <class T>
std::byte* bytes_of(T& value) {
  return reinterpret_cast<std::byte*>(&value);
}

TEST(Descriptions, AForgottenOrDoubledFieldIsDetected) {
  EXPECT_TRUE(lists_every_field<Satchel>);
  EXPECT_FALSE(lists_every_field<Forgetful>);
  EXPECT_FALSE(lists_every_field<Doubled>);
}

TEST(Descriptions, NestedFieldsAreReadAndWrittenByDottedName) {
  const Description& type = description_of<Satchel>();
  Notes names;
  for (const Field& field : type.fields) names.push_back(field.name);
  EXPECT_EQ(names, (Notes{"place.x", "place.y", "counters.count", "counters.0.step", "counters.0.total",
                          "counters.1.step", "counters.1.total", "outcome", "label"}));
  Satchel satchel{.place = {0, -2}};
  EXPECT_EQ(type.find("place.y")->read(bytes_of(satchel)), -8192);
  type.find("counters.1.total")->write(bytes_of(satchel), -5);
  EXPECT_EQ(satchel.counters.items[1].total, -5);
  type.find("label")->write_text(bytes_of(satchel), "aéé");
  EXPECT_EQ(satchel.label.view(), "aé");
}

TEST(Descriptions, AValueOutOfRangeIsInvalid) {
  const Description& type = description_of<Satchel>();
  for (const auto& [name, last] : {std::pair{"counters.count", 2}, {"counters.1.step", 9}, {"outcome", 2}}) {
    Satchel satchel;
    type.find(name)->write(bytes_of(satchel), last);
    EXPECT_TRUE(type.valid(bytes_of(satchel))) << name;
    type.find(name)->write(bytes_of(satchel), last + 1);
    EXPECT_FALSE(type.valid(bytes_of(satchel))) << name;
  }
}

TEST(Descriptions, QuantisingRoundsToTheNearestStepInRange) {
  const Field& x = *description_of<Satchel>().find("place.x");
  EXPECT_EQ(x.quantised((1.3_fx).raw()), (1.5_fx).raw());
  EXPECT_EQ(x.quantised(-(1.2_fx).raw()), Fixed(-1).raw());
  EXPECT_EQ(x.quantised(x.max), x.max + 1 - x.wire_step);
}

TEST(Descriptions, AFullListRefusesMore) {
  List<int, 1> list;
  EXPECT_TRUE(list.push(1));
  EXPECT_FALSE(list.push(2));
  EXPECT_FALSE(list.contains(2));
}

TEST(Tuning, SetsAnArchetypesFirstValuesWithinTheirRange) {
  const Archetype abacus{.name = "abacus", .components = {Counter{.step = 2}}};
  const Game game(toy_definition({&abacus}));
  Tuning tuning(game);
  const Field& key = tuning_key(game, "abacus.counter.step");
  EXPECT_FALSE(tuning.set(key, 10));
  EXPECT_EQ(tuning.first_value<Counter>(abacus).step, 2);
  EXPECT_TRUE(tuning.set(key, 9));
  EXPECT_EQ(tuning.first_value<Counter>(abacus).step, 9);
}

std::string complaint_about(const Archetype& archetype) {
  try {
    const Game game(toy_definition({&archetype}));
  } catch (const std::logic_error& error) {
    return std::string(error.what()).substr(std::string_view("the game's definition is wrong: ").size());
  }
  return "none";
}

TEST(Definitions, OneThatContradictsItselfIsRefusedByName) {
  const State one{.name = "Same"};
  const State other{.name = "Same"};
  const Module module{"module"};
  EXPECT_EQ(complaint_about({.name = "pawn"}), "two archetypes are named 'pawn'");
  EXPECT_EQ(complaint_about({.name = "a", .states = {&one, &other}}),
            "two different things are named 'Same'");
  EXPECT_EQ(complaint_about({.name = "a", .components = {Counter{.step = 0}}}),
            "a value of a.counter is out of its range");
  EXPECT_EQ(complaint_about({.name = "a", .modules = std::vector(9, &module)}), "'a' has too many modules");
  Archetype nest{.name = "nest"};
  nest.parts = {&nest};
  EXPECT_EQ(complaint_about(nest), "the parts of 'nest' nest too deeply");
}

}  // namespace
}  // namespace mastaba::test
