#include <fmt/core.h>

#include <array>
#include <nlohmann/json.hpp>
#include <sstream>
#include <vector>

#include "level/tiled/document.hpp"

namespace mastaba::tiled {
namespace {

// The TMX tag for the members of a JSON list, or null for a list that is not read.
const char* member_tag(std::string_view list) {
  constexpr std::array<std::pair<std::string_view, const char*>, 9> tags{{{"layers", "layer"},
                                                                          {"animation", "frame"},
                                                                          {"chunks", "chunk"},
                                                                          {"objects", "object"},
                                                                          {"tilesets", "tileset"},
                                                                          {"tiles", "tile"},
                                                                          {"properties", "property"},
                                                                          {"polygon", "vertex"},
                                                                          {"polyline", "vertex"}}};
  for (const auto& [name, tag] : tags) {
    if (name == list) return tag;
  }
  return nullptr;
}

// Whether a JSON object under this key is a TMX element of the same name.
bool is_child_element(std::string_view key) {
  return key == "object" || key == "tileset" || key == "objectgroup" || key == "tileoffset" || key == "text";
}

bool has_tag(pugi::xml_node node, std::string_view tag) { return node.name() == tag; }

// Builds the tree while the JSON is parsed, so that a layer's cells never exist as JSON values.
class JsonConverter final : public nlohmann::json::json_sax_t {
 public:
  JsonConverter(const Document& document, const std::string& json, pugi::xml_node root)
      : document_(document), stream_(json), root_(root) {}

  void run() { nlohmann::json::sax_parse(stream_, this); }

  // Scripts write null for a number that went wrong, so it must not pass for zero.
  bool null() override { return scalar("", "string"); }
  bool boolean(bool value) override { return scalar(value ? "true" : "false", "bool"); }
  bool number_integer(std::int64_t value) override { return scalar(std::to_string(value), "int"); }
  bool number_unsigned(std::uint64_t value) override { return scalar(std::to_string(value), "int"); }
  bool number_float(double value, const std::string& /*written*/) override {
    return scalar(fmt::format("{}", value), "float");
  }
  bool string(std::string& value) override { return scalar(value, "string"); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool key(std::string& name) override {
    key_ = name;
    return true;
  }

  bool start_object(std::size_t /*size*/) override {
    if (!frames_.empty()) return push(object_in(frames_.back()));
    set(root_, json_offset_attribute, std::to_string(offset()));
    return push({Role::Element, root_});
  }
  bool end_object() override {
    if (frames_.back().role == Role::Element) finish(frames_.back().node);
    frames_.pop_back();
    return true;
  }
  bool start_array(std::size_t /*size*/) override { return push(array_in(frames_.back())); }
  bool end_array() override {
    if (frames_.back().role == Role::Cells) frames_.back().node.text().set(csv_.c_str());
    csv_.clear();
    frames_.pop_back();
    return true;
  }

  bool parse_error(std::size_t position, const std::string& token,
                   const nlohmann::json::exception& /*error*/) override {
    document_.fail(static_cast<std::ptrdiff_t>(position) - 1,
                   fmt::format("the JSON is cut off, damaged or not UTF-8, near {}", excerpt(token)));
  }

 private:
  enum class Role : std::uint8_t {
    Element,  // an object whose plain values are attributes
    List,     // an array of elements
    Members,  // an object whose keys are the names of properties
    Cells,    // an array of tile numbers
    Ignored,
  };
  struct Frame {
    Role role = Role::Ignored;
    pugi::xml_node node;
    const char* tag = nullptr;  // of a list's members
  };

  std::ptrdiff_t offset() { return stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in); }
  [[noreturn]] void fail(std::string_view problem) { document_.fail(offset(), problem); }

  bool push(const Frame& frame) {
    // A level of groups or properties is an array and an object. The rest is room for what they lie in.
    if (frames_.size() > 4 * level_limits::nesting.most + 16) fail(level_limits::nesting.refusal());
    frames_.push_back(frame);
    return true;
  }

  void set(pugi::xml_node node, const char* attribute, const std::string& value) {
    if (!nodes_.add(1)) fail(nodes_.limit().refusal());
    node.append_attribute(attribute).set_value(value.c_str());
  }

  pugi::xml_node add(pugi::xml_node parent, const char* tag) {
    if (!nodes_.add(1)) fail(nodes_.limit().refusal());
    const pugi::xml_node child = parent.append_child(tag);
    set(child, json_offset_attribute, std::to_string(offset()));
    return child;
  }

  pugi::xml_node add_member(pugi::xml_node properties, const char* type) {
    const pugi::xml_node member = add(properties, "property");
    set(member, "name", key_);
    set(member, "type", type);
    return member;
  }

  // Where TMX keeps the cells of a layer or chunk. A layer's first child is always its <data>.
  static pugi::xml_node data_of(pugi::xml_node node) {
    return has_tag(node, "layer") ? node.first_child() : node;
  }

  bool scalar(const std::string& value, const char* type) {
    const Frame& frame = frames_.back();
    if (frame.role == Role::Cells) csv_.append(value).push_back(',');
    if (frame.role == Role::Members) set(add_member(frame.node, type), "value", value);
    if (frame.role == Role::List) fail(fmt::format("expected a {} here, not {}", frame.tag, excerpt(value)));
    if (frame.role == Role::Element) field(frame.node, value);
    return true;
  }

  void field(pugi::xml_node node, const std::string& value) {
    if (member_tag(key_) != nullptr) {
      if (!value.empty()) fail(fmt::format("{} must be a list", excerpt(key_)));
    } else if (key_ == "data") {
      data_of(node).text().set(value.c_str());
    } else if (key_ == "encoding" || key_ == "compression") {
      set(data_of(node), key_.c_str(), value);
    } else if (key_ == "point" || key_ == "ellipse" || key_ == "capsule") {
      if (value == "true") add(node, key_.c_str());
    } else {
      set(node, key_.c_str(), value);
    }
  }

  Frame object_in(const Frame& outer) {
    if (outer.role == Role::Cells) fail("expected a tile number here");
    if (outer.role == Role::Members)
      return {Role::Members, add(add_member(outer.node, "class"), "properties")};
    if (outer.role == Role::List) {
      const pugi::xml_node member = add(outer.node, outer.tag);
      if (has_tag(member, "layer")) add(member, "data");
      return {Role::Element, member};
    }
    if (outer.role == Role::Ignored) return {};
    if (key_ == "value") return {Role::Members, add(outer.node, "properties")};
    if (is_child_element(key_)) return {Role::Element, add(outer.node, key_.c_str())};
    if (member_tag(key_) != nullptr || key_ == "tileproperties") {
      fail(fmt::format("{} is not a list, as in JSON from before Tiled 1.2; export the file again",
                       excerpt(key_)));
    }
    return {};
  }

  Frame array_in(const Frame& outer) {
    if (outer.role == Role::Cells || outer.role == Role::List) fail("expected no list inside this list");
    if (outer.role == Role::Members) return {Role::List, add_member(outer.node, "list"), "item"};
    if (outer.role == Role::Ignored) return {};
    if (key_ == "data") return {Role::Cells, data_of(outer.node)};
    if (key_ == "value") return {Role::List, outer.node, "item"};
    const char* tag = member_tag(key_);
    if (tag == nullptr) return {};
    if (key_ == "chunks") return {Role::List, data_of(outer.node), tag};
    const bool wrapped =
        key_ == "properties" || key_ == "animation" || key_ == "polygon" || key_ == "polyline";
    if (!wrapped) return {Role::List, outer.node, tag};
    return {Role::List, add(outer.node, key_.c_str()), tag};
  }

  // What can be settled only once all of an object's keys are known.
  void finish(pugi::xml_node node) {
    if (!node.attribute("image").empty()) {
      const pugi::xml_node image = add(node, "image");
      set(image, "source", node.attribute("image").value());
      if (const auto width = node.attribute("imagewidth")) set(image, "width", width.value());
      if (const auto height = node.attribute("imageheight")) set(image, "height", height.value());
      if (const auto clear = node.attribute("transparentcolor")) set(image, "trans", clear.value());
    }
    // In a tile's collision shapes, "type" is always "objectgroup".
    if (has_tag(node, "objectgroup")) node.remove_attribute("type");
    const bool is_layer = has_tag(node, "layer");
    if (!is_layer && node != root_) return;

    // Here "type" is the kind of element, and not a class.
    const std::string type = node.attribute("type").value();
    node.remove_attribute("type");
    if (is_layer && type == "tilelayer") {
      if (data_of(node).attribute("encoding").empty()) set(data_of(node), "encoding", "csv");
    } else if (is_layer && type != "objectgroup" && type != "imagelayer" && type != "group") {
      document_.fail(node, fmt::format("unknown layer type {}", excerpt(type)));
    } else if (!type.empty()) {
      node.set_name(type.c_str());
    }
  }

  const Document& document_;
  std::istringstream stream_;  // the parser tells no positions, but its stream does
  pugi::xml_node root_;
  std::vector<Frame> frames_;
  std::string key_;
  std::string csv_;
  LevelTally nodes_{level_limits::nodes};
};

}  // namespace

void convert_json(const Document& document, const std::string& json, pugi::xml_node root) {
  JsonConverter(document, json, root).run();
}

}  // namespace mastaba::tiled
