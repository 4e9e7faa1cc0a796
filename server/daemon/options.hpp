#pragma once

#include <string>

#include "cli/program.hpp"
#include "server/settings/configuration.hpp"

namespace mastaba {

// What the command line and the environment say.
struct ServerOptions {
  std::string config_file;
  bool check_config = false;
  SettingsLayer given;  // by top-level key

  // Reads the configuration file and the secrets' files, as they are now. Throws InputError.
  Configuration read_configuration() const;
};

// Each top-level key as a flag and as a MASTABA_ variable.
void add_server_options(CLI::App& app, ServerOptions& options);

}  // namespace mastaba
