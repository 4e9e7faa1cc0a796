#include "level/tiled/traits_draft.hpp"

#include <fmt/core.h>

#include <cmath>

namespace mastaba::tiled {
namespace {

using PropertyValue = decltype(Property::value);

PropertyValue value_of(const Element& property, std::string_view name) {
  const std::string_view type = property.text("type");
  std::string written = property.has("value") ? std::string(property.text("value")) : property.content();
  if (!is_utf8(written)) property.fail("the property's text is not UTF-8; save the file as UTF-8");

  if (type == "bool") return property.flag("value", false);
  if (type == "int" || type == "object") {
    if (const auto whole = parse_number<std::int64_t>(trimmed(written))) return *whole;
    property.fail(
        fmt::format("the property {} is {}, which is not a whole number", excerpt(name), excerpt(written)));
  }
  if (type == "float") {
    const std::optional<double> number = parse_number<double>(trimmed(written));
    if (!number) {
      property.fail(
          fmt::format("the property {} is {}, which is not a number", excerpt(name), excerpt(written)));
    }
    if (const std::optional<Fixed> fixed = nearest_fixed(*number)) return *fixed;
    // It may be meant for another program. A game that wants this number will find that it is none.
    return fmt::format("{}", *number);
  }
  return written;
}

void count_property(const Property& property, const Element& where, ContentTallies& tallies) {
  const auto* text = std::get_if<std::string>(&property.value);
  where.spend(tallies.properties, 1);
  where.spend(tallies.text_bytes, property.name.size() + (text != nullptr ? text->size() : 0));
}

void flatten(const Element& property, const std::string& name, std::size_t depth,
             std::vector<Property>& members, ContentTallies& tallies) {
  if (depth > level_limits::nesting.most) property.fail(level_limits::nesting.refusal());
  const std::string_view type = property.text("type");
  if (type != "class" && type != "list") {
    members.push_back({name, value_of(property, name)});
    count_property(members.back(), property, tallies);
    return;
  }
  count_property({name}, property, tallies);
  property.child("properties").each("property", [&](const Element& member) {
    flatten(member, fmt::format("{}.{}", name, member.text("name")), depth + 1, members, tallies);
  });
  std::size_t index = 0;
  property.each("item", [&](const Element& item) {
    flatten(item, fmt::format("{}.{}", name, index), depth + 1, members, tallies);
    ++index;
  });
}

}  // namespace

TraitsDraft::TraitsDraft(const Element& element, ContentTallies& tallies)
    : class_name_(element.text(element.text("class").empty() ? "type" : "class")) {
  element.spend(tallies.text_bytes, class_name_.size());
  element.child("properties").each("property", [&](const Element& property) {
    const std::string name(property.text("name"));
    flatten(property, name, 0, properties_[name_key(name)], tallies);
  });
}

void TraitsDraft::inherit(const TraitsDraft& parent, const Element& heir, ContentTallies& tallies) {
  if (class_name_.empty()) {
    heir.spend(tallies.text_bytes, parent.class_name_.size());
    class_name_ = parent.class_name_;
  }
  for (const auto& [key, members] : parent.properties_) {
    if (properties_.contains(key)) continue;
    properties_.emplace(key, members);
    if (members.empty()) count_property({key}, heir, tallies);
    for (const Property& member : members) count_property(member, heir, tallies);
  }
}

Traits TraitsDraft::finish() const {
  Traits traits{class_name_};
  for (const auto& [key, members] : properties_) {
    traits.properties.insert(traits.properties.end(), members.begin(), members.end());
  }
  return traits;
}

std::optional<Fixed> nearest_fixed(double value) {
  if (std::isnan(value) || std::abs(value) > level_limits::extent_px) return std::nullopt;
  return Fixed::from_raw(std::llround(value * Fixed::raw_one));
}

}  // namespace mastaba::tiled
