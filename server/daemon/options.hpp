#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/program.hpp"
#include "net/session.hpp"
#include "server/admin/room_spec.hpp"
#include "server/daemon/console_log.hpp"

namespace mastaba {

// What an operator chooses.
struct ServerOptions {
  // What a running server cannot change.
  struct Fixed {
    std::string bind = "0.0.0.0";
    std::uint16_t port = default_port;
    std::string http;  // empty for the default, which may be taken
    std::string admin_token;
    std::string data_dir;
    std::optional<std::size_t> max_per_address;
    std::optional<std::size_t> max_connections;
    LogFormat log_format = LogFormat::Text;
    std::string key_file;
    std::string token_key;
    bool record = true;
    std::uint64_t recordings_mb = 2048;
    bool agones = false;

    friend bool operator==(const Fixed&, const Fixed&) = default;
  };

  Fixed fixed;
  RoomPlan plan;
  std::string config_file;
  bool check_config = false;
  bool fresh = false;
  std::string load;
  std::string save;
};

// Each as a flag and as a MASTABA_ variable. The plan's first room must stay where it is while `app` parses.
void add_server_options(CLI::App& app, ServerOptions& options);
// Once `app` has parsed: adds what the file says and no flag or variable did. Throws InputError.
void complete_server_options(CLI::App& app, ServerOptions& options);
// Both, for a file that has changed.
ServerOptions read_server_options(int argc, const char* const* argv);

// As TOML that reads back, but for the secrets.
std::string settings_text(const ServerOptions& options);

}  // namespace mastaba
