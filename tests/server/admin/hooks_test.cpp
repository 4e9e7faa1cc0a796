// A game's hooks, which run off the tick.

#include "server/backend/hooks.hpp"

#include "server/backend/webhook.hpp"
#include "tests/server/admin/remembering.hpp"
#include "tests/server/storage/recorded_match.hpp"

namespace mastaba::test {
namespace {

class Hooks : public Remembering {
 protected:
  void admit_by(std::function<std::optional<std::string>(const backend::Visitor&)> admit) {
    // The simulated clock would run out before the hook's thread has been scheduled.
    harness.access.screen =
        [screen = screening_by({.admit = std::move(admit)}, hook_log.log())](const auto&... asked) {
          auto answer = screen(asked...);
          answer.wait();
          return answer;
        };
    restart();
  }
  ~Hooks() override { harness.access.screen = nullptr; }

  SharedLog hook_log;
};

TEST_F(Hooks, AdmitDecidesAboutNewcomersButNotAboutOneWhoHasASeat) {
  const auto asked = std::make_shared<std::vector<std::string>>();
  admit_by([asked](const backend::Visitor& visitor) -> std::optional<std::string> {
    asked->push_back(visitor.name + " in " + visitor.room + (visitor.spectator ? ", watching" : ""));
    if (visitor.name == "Cy") throw std::runtime_error("no route to the shop");
    return visitor.name == "Ada" ? std::nullopt : std::optional("buy the game first");
  });
  const Client& ada = arrive({.name = "Ada"});
  EXPECT_EQ(arrive({.name = "Bob", .spectate = true})->status().message, "buy the game first");
  EXPECT_THAT(arrive({.name = "Cy"})->status().message, HasSubstr("backend has failed"));
  EXPECT_THAT(hook_log.text(), HasSubstr("no route to the shop"));
  kill_and_restart();
  EXPECT_TRUE(harness.run_until([&] { return ada->stats().resumed == 1; }));
  EXPECT_THAT(*asked, ElementsAre("Ada in main", "Bob in main, watching", "Cy in main"));
}

TEST_F(Hooks, WhileAdmitHangsTheTicksGoOnAndTheVisitorIsLetInOnALaterTry) {
  std::vector<std::promise<std::optional<std::string>>> answers;
  harness.access.screen = [&](const auto&... /*asked*/) { return answers.emplace_back().get_future(); };
  restart();
  const Client& ada = harness.join({.name = "Ada"});
  ASSERT_TRUE(harness.run_until([&] { return answers.size() == 2; }));
  EXPECT_EQ(harness.room().seats(), 0U);
  EXPECT_THAT(log(), HasSubstr("backend is slow to answer"));
  answers[1].set_value(std::nullopt);
  EXPECT_TRUE(harness.run_until([&] { return ada.playing(); }));
}

TEST_F(Hooks, MatchEndedIsCalledAgainAfterItHasThrownAndAfterARestart) {
  store_options.receivers = {"hook"};
  restart();
  const Client& ada = arrive({.name = "Ada"});
  add_kills(ada, 2);
  win_match(ada);
  std::vector<backend::MatchResult> heard;
  const auto deliver_until = [&](const std::function<bool(const DeliveryQueue&)>& is_done) {
    const backend::Hooks hooks{.match_ended = [&](const backend::MatchResult& result) {
      heard.push_back(result);
      if (heard.size() == 1) throw std::runtime_error("not now");
    }};
    DeliveryQueue& queue = game_host->store().matches().deliveries().front();
    const Courier courier(game_host->store().database(), queue, delivery_to(hooks), hook_log.log());
    EXPECT_TRUE(comes_true([&] { return is_done(queue); }));
  };
  deliver_until([](const DeliveryQueue& queue) { return queue.failures > 0; });
  EXPECT_EQ(metric("mastaba_webhook_backlog{receiver=\"hook\"}"), 1);
  kill_and_restart();
  deliver_until([&](const DeliveryQueue& /*queue*/) { return query("SELECT 1 FROM deliveries").empty(); });
  ASSERT_THAT(heard, SizeIs(2));
  EXPECT_EQ(heard[0].json, heard[1].json);
  EXPECT_EQ(Json::parse(heard[1].json), results()[0]);
  EXPECT_EQ(heard[1].outcome, Outcome::Won);
  EXPECT_EQ(heard[1].players.at(0).figures, (std::map<std::string, double>{{"won", 1},
                                                                           {"kills", 2},
                                                                           {"deaths", 0},
                                                                           {"captures", 0},
                                                                           {"escape_seconds", 0},
                                                                           {"team_seconds", 0}}));
}

TEST(Retries, TheyBackOffToAMinute) {
  std::vector<std::int64_t> delays_s;
  for (const std::int64_t failures : {1, 2, 3, 6, 7, 1000})
    delays_s.push_back(Courier::delay_s_after(failures));
  EXPECT_THAT(delays_s, ElementsAre(1, 2, 4, 32, 60, 60));
}

TEST(WebhookSettings, ASecretIsTheSameHoweverItWasSavedAndAMistakeIsNamedWithoutQuotingIt) {
  const auto options_of = [](const std::string& url, const std::string& secret) {
    return webhook_options_of({server_settings(), {{"webhook", url}, {"webhook_secret", secret}}}, {})
        .value();
  };
  for (const char* secret : {"whsec_aGk=", "whsec_aGk", "\uFEFFwhsec_aGk=\r\n", " hi\n"})
    EXPECT_EQ(options_of("HTTPS://127.0.0.1/a", secret).key, "hi") << secret;
  EXPECT_THAT([&] { options_of("http://127.0.0.1", "whsec_!hidden"); },
              ThrowsMessage<InputError>(AllOf(HasSubstr("must be base64"), Not(HasSubstr("hidden")))));
  for (const char* url : {"127.0.0.1/hidden", "file:///hidden", "http://"}) {
    EXPECT_THAT([&] { options_of(url, "a"); },
                ThrowsMessage<InputError>(AllOf(HasSubstr("http:// or https://"), Not(HasSubstr("hidden")))));
  }
}

}  // namespace
}  // namespace mastaba::test
