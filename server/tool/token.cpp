#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "net/secure/key_files.hpp"
#include "net/secure/token.hpp"
#include "platform/clock.hpp"
#include "server/tool/commands.hpp"
#include "sim/input_error.hpp"
#include "text/formats/json.hpp"

namespace mastaba {

int print_token_key(const std::string& key_file, bool as_json) {
  const std::string key = key_text(Signer(read_or_make_key_file(key_file)).public_key());
  fmt::print("{}\n", as_json ? json_text({{"token_key", key}}) : key);
  return exit_success;
}

int print_token(const TokenOptions& options, bool as_json) {
  const auto player = options.player.empty() ? player_id_of(random_key()) : parse_player_id(options.player);
  if (!player) throw InputError("--player must be 32 hexadecimal digits");
  ConnectToken token{.expires_unix_s = unix_time_s() + options.valid_s,
                     .player = *player,
                     .server_key = key_from_option("--server-key", options.server_key),
                     .room = options.room};
  std::copy_n(random_key().begin(), token.serial.size(), token.serial.begin());
  const std::string text = sign_token(token, Signer(read_key_file(options.key_file)));
  const Json report{
      {"token", text}, {"player", player_id_text(*player)}, {"expires_unix_s", token.expires_unix_s}};
  fmt::print("{}\n", as_json ? json_text(report) : text);
  return exit_success;
}

}  // namespace mastaba
