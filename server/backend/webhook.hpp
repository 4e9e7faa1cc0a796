#pragma once

#include <atomic>
#include <chrono>
#include <memory>

#include "server/settings/setting.hpp"

namespace mastaba {

struct WebhookOptions {
  std::string url;
  std::string key;      // the bytes that sign
  std::string ca_file;  // empty for the system's certificates
};

// Nothing without the setting webhook. Without a data folder it only checks the settings, and makes no
// secret. Throws InputError, and quotes neither the URL nor the secret.
std::optional<WebhookOptions> webhook_options_of(const LayeredSettings& server,
                                                 const std::filesystem::path& data_folder);

// As the Standard Webhooks specification has it: "v1," and the HMAC-SHA256 of "id.time.body" in base64.
std::string webhook_signature(std::string_view key, std::string_view id, std::int64_t unix_s,
                              std::string_view body);

// Posts results to one URL, on a connection that it keeps. One thread uses it at a time.
class Webhook {
 public:
  static constexpr std::chrono::seconds time_to_connect{5};
  static constexpr std::chrono::seconds time_to_answer{15};

  explicit Webhook(WebhookOptions options);

  // Throws std::runtime_error unless the answer is a 2xx. It follows no redirect.
  void post(const Json& result, const std::atomic<bool>& is_stopping);

 private:
  WebhookOptions options_;
  std::unique_ptr<void, void (*)(void*)> curl_;
};

}  // namespace mastaba
