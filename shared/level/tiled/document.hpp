#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <pugixml.hpp>
#include <string>
#include <string_view>

#include "level/limits.hpp"
#include "text/numbers.hpp"
#include "text/utf8.hpp"

namespace mastaba::tiled {

class Element;

// One of Tiled's files as a TMX tree, whether it was saved as XML or as JSON.
class Document {
 public:
  // `kind` is "map", "tileset" or "template". `label` names the file in messages. `place` is its path from
  // the map's folder.
  Document(std::string_view kind, std::string label, std::filesystem::path place, std::string bytes);

  Element root() const;

  // A path that this file names, as seen from the map's folder.
  std::filesystem::path resolve(std::string_view path) const;

  // The offset is negative where it is not known.
  [[noreturn]] void fail(std::ptrdiff_t byte_offset, std::string_view problem) const;
  [[noreturn]] void fail(pugi::xml_node node, std::string_view problem) const;

 private:
  void parse_xml();

  std::string label_;
  std::filesystem::path place_;
  std::string bytes_;
  pugi::xml_document tree_;
  bool has_true_offsets_ = true;  // false once pugixml has converted the text to UTF-8
};

// An element of a document, or an absent one, which has no attributes or children. Its readers throw
// InputError with the file and line.
class Element {
 public:
  Element(const Document& document, pugi::xml_node node) : document_(&document), node_(node) {}

  explicit operator bool() const { return !node_.empty(); }
  const Document& document() const { return *document_; }
  std::string_view tag() const { return node_.name(); }
  Element child(const char* tag) const { return {*document_, node_.child(tag)}; }

  // Visits the child elements in order.
  template <class Visit>
  void each_child(Visit visit) const {
    for (const pugi::xml_node child : node_.children()) {
      if (child.type() == pugi::node_element) visit(Element(*document_, child));
    }
  }
  template <class Visit>
  void each(const char* tag, Visit visit) const {
    for (const pugi::xml_node child : node_.children(tag)) visit(Element(*document_, child));
  }

  bool has(const char* attribute) const { return !node_.attribute(attribute).empty(); }
  std::string_view text(const char* attribute) const;  // empty if absent
  std::optional<double> number(const char* attribute) const;
  bool flag(const char* attribute, bool if_absent) const;

  // An absent attribute is refused unless there is a value to stand in for it.
  template <class Whole>
  Whole whole(const char* attribute, Whole lowest, Whole highest, std::optional<Whole> if_absent = {}) const {
    if (if_absent && !has(attribute)) return *if_absent;
    return static_cast<Whole>(whole_between(attribute, lowest, highest));
  }

  // The text between the tags.
  std::string content() const;

  // Adds to the tally, and fails here if that passes its limit.
  void spend(LevelTally& tally, std::size_t amount) const;
  [[noreturn]] void fail(std::string_view problem) const { document_->fail(node_, problem); }

 private:
  std::int64_t whole_between(const char* attribute, std::int64_t lowest, std::int64_t highest) const;

  const Document* document_;
  pugi::xml_node node_;
};

// A file's text for a message: in quotes, escaped and cut short.
std::string excerpt(std::string_view text);

// Holds where in the JSON an element began. XML allows no such name, so a TMX file cannot have it.
constexpr const char* json_offset_attribute = "@offset";

// Fills `root` with the TMX that says the same as Tiled's JSON, so that one reader serves both formats.
void convert_json(const Document& document, const std::string& json, pugi::xml_node root);

}  // namespace mastaba::tiled
