#include "client/match/destination.hpp"

#include <algorithm>
#include <array>

#include "net/protocol/invitation.hpp"
#include "sim/input_error.hpp"

namespace mastaba {
namespace {

// Strips what comes along when text is copied from a message or a page.
std::string_view without_wrapping(std::string_view text) {
  static constexpr auto wrappings = std::to_array<std::string_view>(
      {" ", "\t", "\r", "\n", "\"", "'", "`", "<", ">", "\u00A0", "\u200B", "\uFEFF", "“", "”"});
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view wrapping : wrappings) {
      if (text.starts_with(wrapping)) text.remove_prefix(wrapping.size());
      if (text.ends_with(wrapping)) text.remove_suffix(wrapping.size());
    }
  }
  return text;
}

}  // namespace

Destination parse_destination(std::string_view text) {
  if (text.size() > Destination::max_text_bytes) throw InputError("that is too long for a server's address");
  if (auto invitation = Invitation::find_in(text))
    return {std::move(invitation->address), std::move(invitation->room), invitation->server_key,
            std::move(invitation->page)};
  text = without_wrapping(text);
  if (text.empty()) throw InputError("type a server's name or address, or paste it with Ctrl+V");
  if (is_page_url(text)) return {.server = std::string(text)};
  if (std::ranges::any_of(
          text, [](unsigned char letter) { return letter <= ' ' || letter > '~' || letter == '/'; }))
    throw InputError("an address is HOST or HOST:PORT, with no spaces, slashes or accents");
  return {.server = std::string(text)};
}

const std::optional<Address>& AddressLookup::address() {
  if (result_.valid() && result_.wait_for(Time::zero()) == std::future_status::ready) {
    try {
      address_ = result_.get();
    } catch (const InputError& error) {
      problem_ = error.what();
    }
  }
  return address_;
}

}  // namespace mastaba
