#include "server/admin/openapi.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "server/admin/api.hpp"

namespace mastaba {

std::span<const EmbeddedFile> web_files();

namespace {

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

}  // namespace

Json openapi_document() {
  Json document = Json::parse(std::ranges::find(web_files(), "openapi.json", &EmbeddedFile::name)->bytes);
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

}  // namespace mastaba
