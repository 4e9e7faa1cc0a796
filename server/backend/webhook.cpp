#include "server/backend/webhook.hpp"

#include <curl/curl.h>
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "net/secure/keys.hpp"
#include "platform/clock.hpp"
#include "platform/files.hpp"
#include "platform/sodium.hpp"
#include "sim/input_error.hpp"
#include "text/unicode/user_text.hpp"

namespace mastaba {
namespace {

constexpr std::string_view secret_prefix = "whsec_";
constexpr std::size_t max_secret_bytes = 4096;

std::string base64_text(std::span<const std::uint8_t> bytes) {
  std::string text(sodium_base64_encoded_len(bytes.size(), sodium_base64_VARIANT_ORIGINAL), '\0');
  sodium_bin2base64(text.data(), text.size(), bytes.data(), bytes.size(), sodium_base64_VARIANT_ORIGINAL);
  text.pop_back();
  return text;
}

// A secret in the specification's form is base64. Any other is the key as it is.
std::string key_of_secret(std::string_view typed, std::string_view source) {
  std::string secret = clean_text(typed, max_secret_bytes);
  if (secret.empty() || secret == secret_prefix) throw InputError(fmt::format("{} holds no secret", source));
  if (!secret.starts_with(secret_prefix)) return secret;
  const std::string_view encoded = std::string_view(secret).substr(secret_prefix.size());
  std::string key(encoded.size(), '\0');
  std::size_t key_bytes = 0;
  const int status = sodium_base642bin(octets(key.data()), key.size(), encoded.data(), encoded.size(), "=",
                                       &key_bytes, nullptr, sodium_base64_VARIANT_ORIGINAL_NO_PADDING);
  if (status != 0)
    throw InputError(fmt::format("{} begins with {}, so the rest must be base64", source, secret_prefix));
  key.resize(key_bytes);
  return key;
}

void check_webhook_url(const std::string& url) {
  const std::unique_ptr<CURLU, void (*)(CURLU*)> parsed(curl_url(), curl_url_cleanup);
  const CURLUcode status = curl_url_set(parsed.get(), CURLUPART_URL, url.c_str(), 0);
  char* scheme = nullptr;
  if (status == CURLUE_OK) curl_url_get(parsed.get(), CURLUPART_SCHEME, &scheme, 0);
  const std::unique_ptr<char, void (*)(void*)> owned(scheme, curl_free);
  if (scheme != nullptr && (std::string_view(scheme) == "http" || std::string_view(scheme) == "https"))
    return;
  throw InputError(fmt::format("webhook must be a URL that begins with http:// or https://{}",
                               status == CURLUE_OK ? "" : fmt::format(" ({})", curl_url_strerror(status))));
}

std::size_t discard_answer(char* /*bytes*/, std::size_t size, std::size_t count, void* /*unused*/) {
  return size * count;
}

int abort_if_stopping(void* is_stopping, curl_off_t /*down_total*/, curl_off_t /*down*/,
                      curl_off_t /*up_total*/, curl_off_t /*up*/) {
  return *static_cast<const std::atomic<bool>*>(is_stopping) ? 1 : 0;
}

}  // namespace

std::optional<WebhookOptions> webhook_options_of(const LayeredSettings& server,
                                                 const std::filesystem::path& data_folder) {
  WebhookOptions options{.url = clean_text(server.text("webhook"), max_secret_bytes),
                         .ca_file = server.text("webhook_ca_file")};
  if (options.url.empty()) return std::nullopt;
  check_webhook_url(options.url);
  if (!options.ca_file.empty() && !std::filesystem::is_regular_file(options.ca_file))
    throw InputError(fmt::format("webhook_ca_file: there is no file {:?}", options.ca_file));
  if (!server.text("webhook_secret").empty()) {
    options.key = key_of_secret(server.text("webhook_secret"), "webhook_secret");
  } else if (!server.text("database").empty()) {
    throw InputError("a fleet's webhook needs webhook_secret, so that all its servers sign alike");
  } else if (!data_folder.empty()) {
    const std::filesystem::path file = data_folder / "webhook.secret";
    if (!std::filesystem::exists(file))
      write_file_if_missing(file, fmt::format("{}{}\n", secret_prefix, base64_text(random_key())),
                            FileAccess::OwnerOnly);
    options.key = key_of_secret(read_file(file, max_secret_bytes), file.string());
  }
  return options;
}

std::string webhook_signature(std::string_view key, std::string_view id, std::int64_t unix_s,
                              std::string_view body) {
  start_sodium();
  const std::string message = fmt::format("{}.{}.{}", id, unix_s, body);
  crypto_auth_hmacsha256_state state;
  std::array<std::uint8_t, crypto_auth_hmacsha256_BYTES> mac{};
  crypto_auth_hmacsha256_init(&state, octets(key.data()), key.size());
  crypto_auth_hmacsha256_update(&state, octets(message.data()), message.size());
  crypto_auth_hmacsha256_final(&state, mac.data());
  return "v1," + base64_text(mac);
}

Webhook::Webhook(WebhookOptions options)
    : options_(std::move(options)), curl_(curl_easy_init(), curl_easy_cleanup) {
  CURL* curl = curl_.get();
  if (curl == nullptr) throw std::runtime_error("libcurl could not start");
  curl_easy_setopt(curl, CURLOPT_URL, options_.url.c_str());
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, static_cast<long>(time_to_connect.count()));
  curl_easy_setopt(curl, CURLOPT_TIMEOUT, static_cast<long>(time_to_answer.count()));
  curl_easy_setopt(curl, CURLOPT_USERAGENT, "Mastaba");
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, discard_answer);
  curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, abort_if_stopping);
  curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
  if (options_.ca_file.empty()) return;
  curl_easy_setopt(curl, CURLOPT_CAINFO, options_.ca_file.c_str());
  curl_easy_setopt(curl, CURLOPT_CAPATH, nullptr);
}

void Webhook::post(const Json& result, const std::atomic<bool>& is_stopping) {
  const std::string id = result.at("id");
  const std::string body = json_text(result);
  const std::int64_t now_unix_s = unix_time_s();
  std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers(
      curl_slist_append(nullptr, "Content-Type: application/json"), curl_slist_free_all);
  for (const std::string& header :
       {std::string("Expect:"), "webhook-id: " + id, fmt::format("webhook-timestamp: {}", now_unix_s),
        "webhook-signature: " + webhook_signature(options_.key, id, now_unix_s, body)})
    curl_slist_append(headers.get(), header.c_str());
  CURL* curl = curl_.get();
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers.get());
  curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(body.size()));
  curl_easy_setopt(curl, CURLOPT_POSTFIELDS, body.data());
  curl_easy_setopt(curl, CURLOPT_XFERINFODATA, &is_stopping);
  const CURLcode outcome = curl_easy_perform(curl);
  if (outcome != CURLE_OK) throw std::runtime_error(curl_easy_strerror(outcome));
  long status = 0;
  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
  if (status / 100 != 2) throw std::runtime_error(fmt::format("it has answered with {}", status));
}

}  // namespace mastaba
