#pragma once

#include "server/admin/http/http_client.hpp"
#include "text/formats/json.hpp"

// The two actions of ctl that write a file. Neither replaces a file with other content. Both throw
// InputError.

namespace mastaba {

// Into the working folder. Returns what to print.
Json save_download(const std::string& name, const std::string& bytes);
// Returns the server's refusal, or an answer that says what was written. An empty `file` stands for a dated
// name.
HttpResponse fetch_backup(HttpClient& client, const std::string& route, std::filesystem::path file);

}  // namespace mastaba
