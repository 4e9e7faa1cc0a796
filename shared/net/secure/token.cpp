#include "net/secure/token.hpp"

#include <algorithm>
#include <vector>

#include "platform/sodium.hpp"
#include "sim/input_error.hpp"

namespace mastaba {
namespace {

constexpr std::array<std::uint8_t, 4> token_magic{'M', 'T', 'K', '1'};
constexpr std::size_t token_head_bytes = 4 + 8 + 16 + 32 + 16;
constexpr int token_base64 = sodium_base64_VARIANT_URLSAFE_NO_PADDING;

std::optional<ConnectToken> read_token(std::string_view text, const Key* matchmaker) {
  std::array<std::uint8_t, token_head_bytes + ConnectToken::max_room_bytes + sizeof(Signature)> bytes{};
  std::size_t length = 0;
  if (text.size() > ConnectToken::max_text_bytes || text.find('\0') != std::string_view::npos)
    return std::nullopt;
  // Padding is skipped, because most libraries write it.
  const int result = sodium_base642bin(bytes.data(), bytes.size(), text.data(), text.size(), "= \t\r\n",
                                       &length, nullptr, token_base64);
  if (result != 0 || length <= token_head_bytes + sizeof(Signature)) return std::nullopt;
  if (!std::equal(token_magic.begin(), token_magic.end(), bytes.begin())) return std::nullopt;

  const std::uint8_t* next = bytes.data() + token_magic.size();
  const auto take = [&](auto& part) {
    std::copy_n(next, part.size(), part.begin());
    next += part.size();
  };
  const auto take_number = [&] {
    std::uint64_t number = 0;
    for (const std::uint8_t byte : std::span(next, sizeof number)) number = number << 8 | byte;
    next += sizeof number;
    return number;
  };
  ConnectToken token;
  token.expires_unix_s = static_cast<std::int64_t>(take_number());
  token.player.high = take_number();
  token.player.low = take_number();
  take(token.server_key);
  take(token.serial);
  token.room.resize(length - token_head_bytes - sizeof(Signature));
  take(token.room);
  Signature signature;
  take(signature);

  const Bytes body = std::as_bytes(std::span(bytes).first(length - signature.size()));
  if (token.player.high == 0) return std::nullopt;
  if (matchmaker != nullptr && !is_signed_by(*matchmaker, signature, body)) return std::nullopt;
  return token;
}

}  // namespace

std::string sign_token(const ConnectToken& token, const Signer& matchmaker) {
  if (token.room.empty() || token.room.size() > ConnectToken::max_room_bytes)
    throw InputError("a token's room has from 1 to 64 bytes");
  if (token.player.high == 0)
    throw InputError("player ids whose first 16 digits are zero belong to the server's bots");

  std::vector<std::uint8_t> bytes;
  const auto put = [&](const auto& part) { std::ranges::copy(part, std::back_inserter(bytes)); };
  put(token_magic);
  for (const std::uint64_t number :
       {static_cast<std::uint64_t>(token.expires_unix_s), token.player.high, token.player.low}) {
    for (int shift = 56; shift >= 0; shift -= 8) bytes.push_back(static_cast<std::uint8_t>(number >> shift));
  }
  put(token.server_key);
  put(token.serial);
  put(token.room);
  put(matchmaker.sign(std::as_bytes(std::span(bytes))));

  std::array<char, ConnectToken::max_text_bytes> text{};
  return sodium_bin2base64(text.data(), text.size(), bytes.data(), bytes.size(), token_base64);
}

std::optional<ConnectToken> peek_token(std::string_view text) { return read_token(text, nullptr); }

std::optional<ConnectToken> verify_token(std::string_view text, const Key& matchmaker) {
  return read_token(text, &matchmaker);
}

}  // namespace mastaba
