#include "level/tiled/document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "sim/input_error.hpp"

namespace mastaba::tiled {

Document::Document(std::string_view kind, std::string label, std::filesystem::path place, std::string bytes)
    : label_(std::move(label)), place_(std::move(place)), bytes_(std::move(bytes)) {
  const std::string_view text = trimmed(decode_text(bytes_));
  if (text.empty()) fail(-1, "the file is empty");
  if (text.starts_with('{')) {
    convert_json(*this, bytes_, tree_.append_child(std::string(kind).c_str()));
  } else {
    parse_xml();
  }
  if (root().tag() != kind) {
    root().fail(fmt::format("expected a Tiled {}, but the file holds a {}", kind, excerpt(root().tag())));
  }
}

void Document::parse_xml() {
  const auto nodes =
      std::ranges::count_if(bytes_, [](char letter) { return letter == '<' || letter == '='; });
  if (std::cmp_greater(nodes, level_limits::nodes.most)) fail(-1, level_limits::nodes.refusal());

  const pugi::xml_parse_result result =
      tree_.load_buffer(bytes_.data(), bytes_.size(), pugi::parse_default | pugi::parse_ws_pcdata_single);
  has_true_offsets_ = result.encoding == pugi::encoding_utf8;
  if (result.status == pugi::status_no_document_element) {
    fail(-1, "not a Tiled file: it is neither XML nor JSON in UTF-8");
  }
  if (!result) fail(result.offset, fmt::format("the XML is cut off or damaged ({})", result.description()));
  if (const pugi::xml_node extra = tree_.document_element().next_sibling()) {
    fail(extra, "the XML goes on after its end");
  }
}

Element Document::root() const { return {*this, tree_.document_element()}; }

std::filesystem::path Document::resolve(std::string_view path) const {
  return (place_.parent_path() / path).lexically_normal();
}

void Document::fail(std::ptrdiff_t byte_offset, std::string_view problem) const {
  if (byte_offset < 0 || !has_true_offsets_) throw InputError(fmt::format("{}: {}", label_, problem));
  const auto line = 1 + std::ranges::count(std::string_view(bytes_).substr(0, byte_offset), '\n');
  throw InputError(fmt::format("{}:{}: {}", label_, line, problem));
}

void Document::fail(pugi::xml_node node, std::string_view problem) const {
  fail(node.attribute(json_offset_attribute).as_llong(node.offset_debug()), problem);
}

std::string_view Element::text(const char* attribute) const {
  const std::string_view value = node_.attribute(attribute).value();
  if (!is_utf8(value))
    fail(fmt::format("the {}'s {} is not UTF-8; save the file as UTF-8", tag(), attribute));
  return value;
}

std::optional<double> Element::number(const char* attribute) const {
  if (!has(attribute)) return std::nullopt;
  const std::string_view written = node_.attribute(attribute).value();
  const std::optional<double> value = parse_number<double>(trimmed(written));
  if (!value)
    fail(fmt::format("the {}'s {} is {}, which is not a number", tag(), attribute, excerpt(written)));
  return value;
}

std::int64_t Element::whole_between(const char* attribute, std::int64_t lowest, std::int64_t highest) const {
  const std::optional<double> value = number(attribute);
  if (!value) fail(fmt::format("the {} has no {}", tag(), attribute));
  if (*value != std::floor(*value) || *value < static_cast<double>(lowest) ||
      *value > static_cast<double>(highest)) {
    fail(fmt::format("the {}'s {} is {}; it must be a whole number from {} to {}", tag(), attribute, *value,
                     lowest, highest));
  }
  return static_cast<std::int64_t>(*value);
}

bool Element::flag(const char* attribute, bool if_absent) const {
  if (!has(attribute)) return if_absent;
  const std::string_view written = text(attribute);
  if (written == "1" || same_name(written, "true")) return true;
  if (written == "0" || same_name(written, "false")) return false;
  fail(fmt::format("the {}'s {} is {}; it must be true or false", tag(), attribute, excerpt(written)));
}

std::string Element::content() const {
  std::string joined;
  for (const pugi::xml_node child : node_.children()) joined += child.value();
  return joined;
}

void Element::spend(LevelTally& tally, std::size_t amount) const {
  if (!tally.add(amount)) fail(tally.limit().refusal());
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t most_bytes = 60;
  return fmt::format("{:?}{}", text.substr(0, most_bytes), text.size() > most_bytes ? "..." : "");
}

}  // namespace mastaba::tiled
