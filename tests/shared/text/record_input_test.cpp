#include "text/formats/record_input.hpp"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "mastaba/detail/describe.hpp"
#include "sim/input_error.hpp"
#include "tests/support/property.hpp"

namespace mastaba::test {
namespace {

enum class Metal : std::uint8_t { Tin, Gold };
constexpr std::array<std::string_view, 2> enum_names(Metal /*tag*/) { return {"tin", "gold"}; }

struct Coins {
  Metal metal = Metal::Tin;
  std::int16_t count = 1;

  static constexpr auto describe() {
    return record("coins", field("metal", &Coins::metal), field("count", &Coins::count).range(1, 99));
  }
};

struct Parcel {
  Vec2 place;
  List<Coins, 2> purse;
  std::array<bool, 2> seals{};
  EntityId sender;
  std::uint64_t serial = 0;
  Text<4> label;

  static constexpr auto describe() {
    return record("parcel", field("place", &Parcel::place), field("purse", &Parcel::purse),
                  field("seals", &Parcel::seals), field("sender", &Parcel::sender),
                  field("serial", &Parcel::serial), field("label", &Parcel::label));
  }
};

Parcel parcel_read_over(Parcel parcel, const Json& json) {
  read_record_json(description_of<Parcel>(), json, reinterpret_cast<std::byte*>(&parcel));
  return parcel;
}

Parcel any_parcel() {
  Parcel parcel{.place = {Fixed::from_raw(any_from(-99999, 99999)), any_from(-9, 9)},
                .seals = {any_from(0, 1) == 1, any_from(0, 1) == 1},
                .sender = any_from(0, 1) == 1 ? EntityId{65535, 2} : EntityId{},
                .serial = static_cast<std::uint64_t>(any_from(-2, 2)),
                .label = Text<4>::of(any_from(0, 1) == 1 ? "\"é" : "")};
  for (int count = any_from(0, 2); count > 0; --count)
    parcel.purse.push({static_cast<Metal>(any_from(0, 1)), static_cast<std::int16_t>(any_from(1, 99))});
  return parcel;
}

TEST(RecordInput, ReadsWhatRecordJsonWritesOverAnyOtherValue) {
  check_property([] {
    const Description& type = description_of<Parcel>();
    const Parcel sent = any_parcel();
    const Parcel read = parcel_read_over(
        any_parcel(), Json::parse(json_text(record_json(type, reinterpret_cast<const std::byte*>(&sent)))));
    RC_ASSERT(
        type.equal(reinterpret_cast<const std::byte*>(&sent), reinterpret_cast<const std::byte*>(&read)));
  });
}

TEST(RecordInput, LeavesWhatIsNotNamedAndTakesAnEnumInAnyCase) {
  const Parcel read =
      parcel_read_over({.place = {1, 2}}, Json::parse(R"({"place":{"y":0.5},"purse":[{"metal":"GOLD"}]})"));
  EXPECT_TRUE(read.place == (Vec2{1, 0.5_fx}));
  EXPECT_EQ(read.purse.items[0].metal, Metal::Gold);
  EXPECT_EQ(read.purse.items[0].count, 1);
}

TEST(RecordInput, EachMistakeIsNamed) {
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {R"({"lable":""})", "the nearest is label"},
           {R"({"label":"12345"})", "label must be text of at most 4 bytes"},
           {R"({"place":[1,2]})", "place must be an object"},
           {R"({"place":{"x":1e300}})", "place.x must be a number from"},
           {R"({"purse":{"count":2}})", "purse must be a list"},
           {R"({"purse.count":2})", "has no field"},
           {R"({"purse":[{},{},{}]})", "purse holds at most 2 items"},
           {R"({"purse":[{"count":100}]})", "purse.0.count must be a whole number from 1 to 99"},
           {R"({"purse":[{"count":1.5}]})", "must be a whole number"},
           {R"({"purse":[{"metal":"lead"}]})", "one of: tin, gold"},
           {R"({"seals":[true,true,true]})", "has no field \"seals.2\""},
           {R"({"sender":7})", "sender must be an entity"}}) {
    const Json json = Json::parse(text);
    EXPECT_THAT([&] { parcel_read_over({}, json); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr(cause)))
        << text;
  }
}

}  // namespace
}  // namespace mastaba::test
