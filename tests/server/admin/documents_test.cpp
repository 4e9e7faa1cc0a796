// The OpenAPI file and the manual say what the tables of routes and settings do.

#include <fmt/format.h>

#include <set>

#include "server/settings/json_input.hpp"
#include "tests/server/admin/operated.hpp"
#include "tomb/rules/match/career.hpp"

namespace mastaba::test {
namespace {

constexpr std::size_t max_document_bytes = std::size_t{1} << 20;
constexpr const char* openapi_file = REPOSITORY "/server/admin/web/openapi.json";

// Under scripts/update-settings, this writes the file before it compares.
void expect_current(const std::filesystem::path& file, const std::string& expected) {
  if (std::getenv("MASTABA_UPDATE_SETTINGS") != nullptr) write_file_atomically(file, expected);
  EXPECT_TRUE(read_file(file, max_document_bytes) == expected)
      << file << " is out of date: run scripts/update-settings";
}

// What fits on a line stays on one.
std::string wrapped_json(const Json& json, std::size_t indent, std::size_t column) {
  constexpr std::size_t max_columns = 120;
  if (!json.is_structured()) return json.dump();
  const auto joined = [&](bool wraps) {
    std::vector<std::string> parts;
    for (const auto& entry : json.items()) {
      const std::string key = json.is_object() ? Json(entry.key()).dump() + ": " : "";
      parts.push_back(key + wrapped_json(entry.value(), indent + 2, wraps ? indent + 2 + key.size() : 0));
    }
    const std::string before = wraps ? "\n" + std::string(indent + 2, ' ') : "";
    const std::string after = wraps ? "\n" + std::string(indent, ' ') : "";
    return fmt::format("{}{}{}{}{}", json.is_object() ? '{' : '[', before,
                       fmt::join(parts, wraps ? "," + before : ", "), after, json.is_object() ? '}' : ']');
  };
  if (column + json.dump().size() >= max_columns) return joined(true);
  const std::string line = joined(false);
  return column + line.size() < max_columns ? line : joined(true);
}

Json schema_of(const Setting& setting) {
  using enum Setting::Type;
  Json schema{{"type", "string"}};
  if (setting.type == Switch) schema = {{"type", "boolean"}};
  if (setting.type == Integer)
    schema = {{"type", "integer"}, {"minimum", setting.least}, {"maximum", setting.most}};
  if (setting.type == Seed) schema = {{"type", "integer"}, {"format", "int64"}, {"minimum", 0}};
  if (setting.type == Maps) {
    const Json list{{"type", "array"}, {"items", {{"type", "string"}}}};
    schema = {{"oneOf", Json::array({schema, list})}};
  }
  if (!setting.choices.empty()) schema["enum"] = setting.choices;
  if (setting.secret) schema["format"] = "password";
  schema["description"] = fmt::format("{}. {}", setting.help, setting.applies_text());
  return schema;
}

// The OpenAPI file, with the schemas of a room's settings made anew from their table.
Json openapi_document() {
  Json document = Json::parse(read_file(openapi_file, max_document_bytes));
  const Json name{{"type", "string"}, {"pattern", "^[A-Za-z0-9_-]{1,32}$"}};
  // Neither request has defaults, which a generated client would send along as if they had been chosen.
  Json for_new{{"name", name}};
  Json for_change{{"name", name}};
  Json listed = Json::object();
  Json listed_names = Json::array();
  for (const Setting& setting : room_settings()) {
    const std::string key(setting.name);
    for_new[key] = for_change[key] = schema_of(setting);
    for_change[key]["nullable"] = true;
    if (!setting.choices.empty()) for_change[key]["enum"].push_back(nullptr);
    if (!is_listed_with_room(setting)) continue;
    listed[key] = schema_of(setting);
    listed_names.push_back(key);
  }
  Json& schemas = document["components"]["schemas"];
  schemas["NewRoom"] = {{"type", "object"}, {"required", Json::array({"name"})}, {"properties", for_new}};
  schemas["RoomSettings"] = {
      {"type", "object"},
      {"description", "Only the keys that are given change. Null clears an admin's override."},
      {"properties", for_change}};
  schemas["ListedSettings"] = {{"type", "object"}, {"required", listed_names}, {"properties", listed}};
  return document;
}

std::string manual_table(SettingsTable table, std::string_view heading) {
  constexpr std::array<std::string_view, 3> applies{"at once", "next match", "restart"};
  std::string text =
      fmt::format("| {} | default | a change applies | meaning |\n| --- | --- | --- | --- |\n", heading);
  for (const Setting& setting : table) {
    const std::string first = setting.secret ? "" : setting.text(setting.default_value);
    std::string values;
    if (setting.type == Setting::Type::Integer)
      values = fmt::format(" From {} to {}.", setting.least, setting.most);
    if (!setting.choices.empty()) values = fmt::format(" One of `{}`.", fmt::join(setting.choices, "`, `"));
    text += fmt::format("| `{}` | {} | {} | {}.{} |\n", setting.name, first.empty() ? "" : "`" + first + "`",
                        applies.at(static_cast<std::size_t>(setting.applies)), setting.help, values);
  }
  return text;
}

TEST(SettingsDocuments, TheOpenApiFileHasEachRoomSetting) {
  expect_current(openapi_file, wrapped_json(openapi_document(), 0, 0) + "\n");
}

TEST(SettingsDocuments, TheManualHasEachSetting) {
  const std::filesystem::path file = REPOSITORY "/docs/configuration.md";
  std::string page = read_file(file, max_document_bytes);
  for (const auto& [table, heading] :
       {std::pair{room_settings(), "a room's key"}, std::pair{server_settings(), "the server's key"}}) {
    const std::size_t start = page.find(fmt::format("| {} |", heading));
    ASSERT_NE(start, std::string::npos) << heading;
    page.replace(start, page.find("\n\n", start) + 1 - start, manual_table(table, heading));
  }
  expect_current(file, page);
}

TEST(OpenApi, AChangeHasNoDefaultsAndWideNumbersSaySo) {
  const Json document = openapi_document();
  const Json& change = document["components"]["schemas"]["RoomSettings"]["properties"];
  for (const Setting& setting : room_settings()) {
    EXPECT_FALSE(change.at(std::string(setting.name)).contains("default")) << setting.name;
    EXPECT_EQ(change.at(std::string(setting.name))["nullable"], true) << setting.name;
  }
  int wide_numbers = 0;
  const Json flat = document.flatten();
  for (const auto& entry : flat.items()) {
    for (const char* name : {"seed", "tick", "_unix_s", "seconds", "bytes"}) {
      if (!entry.key().ends_with(std::string(name) + "/type")) continue;
      EXPECT_EQ(flat.value(entry.key().substr(0, entry.key().size() - 4) + "format", ""),
                entry.value() == "number" ? "double" : "int64")
          << entry.key();
      ++wide_numbers;
    }
  }
  EXPECT_GT(wide_numbers, 8);
}

using Routes = Operated;

TEST_F(Routes, OpenApiDescribesExactlyTheRoutesAndTheirKeys) {
  const Json api = Json::parse(request("GET", "/openapi.json", "", "").body);
  std::size_t described = 0;
  for (const auto& path : api["paths"].items())
    described += path.key().starts_with("/api/") ? path.value().size() : 0;
  EXPECT_EQ(described, admin_routes().size());
  std::set<std::string> ids;
  for (const Route& route : admin_routes()) {
    const Json& operation = api.at("paths").at(std::string(route.path)).at(plain_key(route.method));
    EXPECT_TRUE(ids.insert(operation.at("operationId").get<std::string>()).second) << route.path;
    Json body =
        operation.value(Json::json_pointer("/requestBody/content/application~1json/schema"), Json::object());
    if (body.contains("$ref")) body = api.at(Json::json_pointer(body["$ref"].get<std::string>().substr(1)));
    std::vector<std::string> keys;
    for (const auto& key : body["properties"].items()) keys.push_back(key.key());
    for (const Json& parameter : operation.value("parameters", Json::array())) {
      if (parameter["in"] == "query") keys.push_back(parameter["name"]);
    }
    if (!route.takes_any_key()) {
      EXPECT_THAT(keys, testing::UnorderedElementsAreArray(route.keys)) << route.path;
    }
  }
}

TEST_F(Routes, AnswersHaveTheKeysThatOpenApiNames) {
  const Json schemas = openapi_document()["components"]["schemas"];
  const auto expect_keys = [&](const Json& answer, std::initializer_list<const char*> names) {
    std::set<std::string> required;
    for (const char* name : names)
      required.merge(schemas.at(name).at("required").get<std::set<std::string>>());
    std::set<std::string> keys;
    for (const auto& entry : answer.items()) keys.insert(entry.key());
    EXPECT_EQ(keys, required);
  };
  arrive({.name = "Ada"});
  arrive({.name = "Bob", .spectate = true})->say("hello");
  act("PATCH", "/api/rooms/main", R"({"map":"arena,training","bot_fill":3,"bot_skill":"hard"})");
  act("POST", "/api/rooms/main/save", R"({"name":"one"})");
  const Json room = act("GET", "/api/rooms")["rooms"][0];
  EXPECT_EQ(room["rotation"], Json::array({"arena", "training"}));
  EXPECT_EQ(room["bot_fill"], 3);
  EXPECT_EQ(room["bot_skill"], "hard");
  expect_keys(room, {"RoomState", "ListedSettings"});
  expect_keys(room["players"][0], {"Player"});
  expect_keys(room["spectator_list"][0], {"Spectator"});
  expect_keys(act("GET", "/api/players")["players"][0], {"Person"});
  expect_keys(act("POST", "/api/mutes", R"({"player":"Ada"})"), {"Sanction"});
  const Json person = act("GET", "/api/players/Ada");
  expect_keys(person, {"PersonInFull"});
  expect_keys(person["names"][0], {"KnownName"});
  expect_keys(person["sanctions"][0], {"Sanction", "SanctionHistory"});
  expect_keys(act("GET", "/api/profiles/Ada"), {"Profile"});
  expect_keys(act("GET", "/api/commands")["commands"][0], {"Command"});
  expect_keys(act("GET", "/api/log")["actions"][0], {"AdminAction"});
  expect_keys(act("GET", "/api/chat")["chat"][0], {"ChatLine"});
  harness.room().edit([](WorldState& world, std::vector<WorldEvent>& /*events*/) {
    world.each<tomb::match::Feats>(
        [&](EntityId hero, const auto& /*feats*/) { world.get<tomb::match::Feats>(hero).won = true; });
    world.get<Progress>(world_entity).over = true;
  });
  settle();
  const Json result = act("GET", "/api/results")["results"][0];
  expect_keys(result, {"Result"});
  expect_keys(result["players"][0], {"ResultPlayer"});
  const Json board = act("GET", "/api/leaderboards/wins");
  expect_keys(board, {"Board", "BoardPage"});
  expect_keys(board["standings"][0], {"Standing"});
  expect_keys(act("GET", "/api/saves")["saves"][0], {"Save"});
  expect_keys(act("GET", "/api/recordings")["recordings"][0], {"Recording"});
  expect_keys(act("GET", "/api/settings")["room"][0], {"Setting"});
  expect_keys(act("GET", "/api/rooms/main")["settings"]["map"], {"SettingValue"});
}

TEST_F(Routes, BadInputIsNamed) {
  const std::vector<std::array<std::string, 3>> cases{
      {"/api/rooms", R"({"name":"a","max_player":2})", "the nearest is max_players"},
      {"/api/rooms", R"({"name":"a","bots":-1})", "bots must be a whole number from 0 to 4000"},
      {"/api/rooms", R"({"name":"a","bots":1.5})", "bots must be a whole number"},
      {"/api/rooms", R"({"name":"a","bot_skill":"godlike"})", "one of: easy, normal, hard"},
      {"/api/rooms", R"({"name":"a","mode":"golf"})", "golf"},
      {"/api/rooms", R"({"name":"../a"})", "cannot name a room"},
      {"/api/rooms", R"({"name":)", "not JSON"},
      {"/api/rooms", std::string(60000, '['), "nests over"},
      {"/api/kick", R"({"player":"Nobody"})", "no player named"},
      {"/api/bans", R"({"player":"00000000000000000000000000000000"})", "no player can have that id"},
      {"/api/bans", R"({"address":"198.51.100.1/33"})", "not an address or a range"},
      {"/api/bans", R"({"address":"198.51.100.1/99999999999"})", "not an address or a range"},
      {"/api/rooms/main/map", R"({"map":""})", "must name from 1 to 64 maps"},
      {"/api/rooms/main/save", R"({"name":"../a"})", "cannot name a save"},
      {"/api/rooms/none/pause", "", "no room named"}};
  for (const auto& [path, body, cause] : cases) {
    const HttpResponse response = request("POST", path, body);
    EXPECT_EQ(response.status / 100, 4) << cause;
    EXPECT_THAT(response.body, testing::HasSubstr(cause));
  }
  EXPECT_EQ(act("GET", "/api/rooms")["rooms"].size(), 1U);
}

}  // namespace
}  // namespace mastaba::test
