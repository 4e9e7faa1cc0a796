#include "server/backend/hooks.hpp"

#include <fmt/core.h>

#include <asio/post.hpp>
#include <asio/thread_pool.hpp>
#include <nlohmann/json.hpp>

#include "platform/clock.hpp"
#include "server/host/join_handler.hpp"
#include "text/unicode/user_text.hpp"

namespace mastaba {
namespace {

using Objection = std::optional<std::string>;

class AdmissionHook {
 public:
  static constexpr int max_waiting = 4096;

  AdmissionHook(const backend::Hooks& hooks, Log log) : admit_(hooks.admit), log_(std::move(log)) {}

  std::future<Objection> ask(backend::Visitor visitor) {
    std::promise<Objection> answer;
    std::future<Objection> future = answer.get_future();
    if (waiting_ >= max_waiting) {
      answer.set_value("the game's backend is too busy: try again later");
      return future;
    }
    ++waiting_;
    asio::post(threads_, [this, asked = std::move(visitor), promise = std::move(answer),
                          asked_at = monotonic_now()]() mutable {
      // Nobody waits for an answer this late, and skipping it lets the queue catch up.
      const auto time_limit = 2 * std::chrono::seconds{JoinHandler::max_screening_ticks / ticks_per_second};
      promise.set_value(monotonic_now() - asked_at < time_limit ? decide(asked)
                                                                : "the game's backend is slow to answer");
      --waiting_;
    });
    return future;
  }

 private:
  Objection decide(const backend::Visitor& visitor) {
    std::string cause = "an exception of an unknown type";
    try {
      Objection objection = admit_(visitor);
      has_warned_ = false;
      if (objection) objection = clean_text(*objection, max_farewell_bytes);
      return objection == "" ? "the game's backend does not admit you" : objection;
    } catch (const std::exception& error) {
      cause = error.what();
    } catch (...) {  // NOLINT(bugprone-empty-catch): the cause is set above
    }
    const bool has_warned = has_warned_.exchange(true);
    if (!has_warned)
      log_(LogLevel::Warning,
           fmt::format("the hook admit has thrown, so visitors are turned away: {:?}", cause));
    return "the game's backend has failed: try again later";
  }

  const std::function<Objection(const backend::Visitor&)> admit_;
  const Log log_;
  std::atomic<int> waiting_ = 0;
  std::atomic<bool> has_warned_ = false;
  asio::thread_pool threads_{admission_threads};  // last, so that its jobs end while the rest is still there
};

backend::PlayerResult player_result_of(const Json& player) {
  const auto text_of = [&](const char* key) {
    return player.at(key).is_null() ? "" : player.at(key).get<std::string>();
  };
  backend::PlayerResult result{text_of("name"), text_of("account"), text_of("team"), player.at("score"),
                               player.at("bot")};
  const Json figures = player.at("figures").flatten();
  for (const auto& entry : figures.items()) {
    const Json& value = entry.value();
    if (!value.is_number() && !value.is_boolean()) continue;
    std::string name = entry.key().substr(1);
    std::ranges::replace(name, '/', '.');
    result.figures[name] = value.is_boolean() ? static_cast<double>(value.get<bool>()) : value.get<double>();
  }
  return result;
}

backend::MatchResult match_result_of(const Json& json) {
  backend::MatchResult result{.id = json.at("id"),
                              .room = json.at("room"),
                              .map = json.at("map"),
                              .mode = json.at("mode"),
                              .seconds = json.at("seconds"),
                              .json = json_text(json)};
  if (json.at("outcome") == "won") result.outcome = Outcome::Won;
  if (json.at("outcome") == "lost") result.outcome = Outcome::Lost;
  for (const Json& player : json.at("players")) result.players.push_back(player_result_of(player));
  return result;
}

}  // namespace

Screening screening_by(const backend::Hooks& hooks, const Log& log) {
  if (!hooks.admit) return {};
  return [hook = std::make_shared<AdmissionHook>(hooks, log)](const Applicant& applicant, const Address& from,
                                                              const std::string& room) {
    return hook->ask({.account = player_id_text(applicant.account),
                      .name = clean_text(applicant.name, sizeof(PlayerName)),
                      .room = room,
                      .address = from.ip_text(),
                      .spectator = !applicant.player,
                      .has_token = applicant.has_token});
  };
}

Courier::Deliver delivery_to(const backend::Hooks& hooks) {
  return [match_ended = hooks.match_ended](const Json& result, const std::atomic<bool>& /*is_stopping*/) {
    try {
      match_ended(match_result_of(result));
    } catch (const std::exception&) {
      throw;
    } catch (...) {
      throw std::runtime_error("an exception of an unknown type");
    }
  };
}

}  // namespace mastaba
