// Tiled leaves unchanged members out of a map, so the project's defaults must be the game's.

#include <gtest/gtest.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "mastaba/sim/level.hpp"
#include "mastaba/sim/tuning.hpp"
#include "platform/files.hpp"
#include "tomb/rules/common.hpp"
#include "tomb/rules/tomb.hpp"

namespace tomb::test {
namespace {

using Json = nlohmann::json;

const Json& project_types() {
  static const Json project = Json::parse(read_file(TOMB_MAPS "/tomb.tiled-project", 1 << 20));
  return project.at("propertyTypes");
}

Json named(const Json& list, const std::string& name) {
  const auto found =
      std::find_if(list.begin(), list.end(), [&](const Json& it) { return it["name"] == name; });
  return found != list.end() ? *found : Json();
}

std::set<std::string> classes_for(const std::string& use) {
  std::set<std::string> names;
  for (const Json& type : project_types()) {
    if (type.value("useAs", std::set<std::string>()).contains(use))
      names.insert(type["name"].get<std::string>());
  }
  return names;
}

struct Setting {
  std::string component;
  const Field* field;
  const std::byte* first_value;
};

std::vector<Setting> settings_of(const Kind& kind, const Tuning& tuning) {
  std::vector<Setting> settings;
  const auto& components = game().components().types;
  for (std::size_t column = 0; column < components.size(); ++column) {
    if ((kind.present & bit_of(column)) == 0) continue;
    for (const Field& field : components[column].fields) {
      if (field.tunable)
        settings.push_back({components[column].name, &field, tuning.first_value(kind, column)});
    }
  }
  return settings;
}

// Tiled's name for the type, and the default. A Fixed is given in raw units.
Json typed_default(const Setting& setting) {
  const Field& field = *setting.field;
  if (field.kind == FieldKind::Text) return Json::array({"string", field.read_text(setting.first_value)});
  const std::int64_t value = field.read(setting.first_value);
  if (field.kind == FieldKind::Enum) return Json::array({"string", field.value_names[value]});
  if (field.kind == FieldKind::Bool) return Json::array({"bool", value != 0});
  return Json::array({field.kind == FieldKind::Fixed ? "float" : "int", value});
}

void expect_member(Json member, const Setting& setting) {
  ASSERT_FALSE(member.is_null());
  if (member["type"] == "float")
    member["value"] = std::llround(member["value"].get<double>() * Fixed::raw_one);
  EXPECT_EQ(Json::array({member["type"], member["value"]}), typed_default(setting));
  if (setting.field->kind == FieldKind::Enum) {
    EXPECT_EQ(named(project_types(), member.at("propertyType"))["values"], Json(setting.field->value_names));
  }
}

TEST(TiledProject, OffersTheClassesThatTheGameKnows) {
  std::set<std::string> known{"solid", "one_way"};
  for (const std::string_view name : game().definition().tile_classes) known.emplace(name);
  EXPECT_EQ(classes_for("layer"), known);
  for (const Kind& kind : game().kinds()) {
    if (kind.archetype->placing != Placing::Never) known.emplace(kind.archetype->name);
  }
  EXPECT_EQ(classes_for("object"), known);
  EXPECT_EQ(classes_for("tile"), known);
}

TEST(TiledProject, GivesEachClassItsPropertiesAndTheirDefaults) {
  const Tuning tuning(game());
  for (const Kind& kind : game().kinds()) {
    if (kind.archetype->placing == Placing::Never) continue;
    SCOPED_TRACE(kind.archetype->name);
    const Json members = named(project_types(), std::string(kind.archetype->name))["members"];
    const std::vector<Setting> settings = settings_of(kind, tuning);
    EXPECT_EQ(members.size(), settings.size());
    for (const Setting& setting : settings) {
      std::string name = setting.field->name;
      const auto same = [&](const Setting& other) { return other.field->name == name; };
      if (std::ranges::count_if(settings, same) > 1) name.insert(0, setting.component + ".");
      SCOPED_TRACE(name);
      expect_member(named(members, name), setting);
    }
  }
}

TEST(TiledProject, OffersTheModes) {
  std::vector<std::string> modes;
  for (const Mode& mode : game().definition().modes) modes.emplace_back(mode.name);
  EXPECT_EQ(named(project_types(), "mode")["values"], Json(modes));
  EXPECT_EQ(named(named(project_types(), "map")["members"], "mode")["value"], modes.front());
}

}  // namespace
}  // namespace tomb::test
