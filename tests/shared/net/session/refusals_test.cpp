// What ends a session, and what it only waits out.

#include "mastaba/sim/actor.hpp"
#include "sim/input_error.hpp"
#include "tests/shared/net/session/scenes.hpp"

namespace mastaba::test {
namespace {

using wire::Reason;

// A client whose server says Farewell in place of everything else, while `reason` is set.
struct RefusedClient {
  RefusedClient() {
    harness.check_views = false;
    client.transport->edit_incoming = [this](std::vector<std::byte>& message) {
      if (reason) replace_with(message, MessageWriter().farewell(*reason, "the server's own words"));
    };
    client.transport->edit_outgoing = [this](std::vector<std::byte>& message) {
      if (type_of(message) == wire::Type::Hello) ++hellos;
    };
  }

  void expect_to_wait_out(Reason refusal, SessionState meanwhile) {
    reason = refusal;
    hellos = 0;
    harness.run(10 * ticks_per_second);
    EXPECT_EQ(client->status().state, meanwhile);
    EXPECT_EQ(client->status().message, "the server's own words");
    EXPECT_THAT(hellos, testing::AllOf(testing::Ge(3), testing::Le(5)));
    reason.reset();
    EXPECT_TRUE(harness.all_play(3));
    EXPECT_EQ(client->status().message, "");
  }

  void expect_to_end_with(Reason refusal) {
    reason = refusal;
    harness.run(3 * ticks_per_second);
    EXPECT_EQ(client->status().state, SessionState::Failed);
    EXPECT_EQ(client->status().message, "the server's own words");
  }

  Harness harness{endless_room(hall_level("  S  "))};
  Client& client = harness.join();
  std::optional<Reason> reason;
  int hellos = 0;
};

TEST(Refusals, ANewcomerWaitsOutOnlyOverloadAndTooManyGuesses) {
  for (const Reason reason : wire::EnumValuesReason()) {
    if (reason >= Reason::NowWatching) continue;  // no refusal
    SCOPED_TRACE(wire::EnumNameReason(reason));
    RefusedClient refused;
    if (reason == Reason::Overloaded || reason == Reason::TooManyGuesses) {
      refused.expect_to_wait_out(reason, SessionState::Connecting);
    } else {
      refused.expect_to_end_with(reason);
    }
  }
}

TEST(Refusals, APlayerWhoReconnectsWaitsOutAllThatCanPass) {
  const std::array passing{Reason::Overloaded, Reason::TooManyGuesses, Reason::Full, Reason::Draining,
                           Reason::TooSlow};
  for (const Reason reason : wire::EnumValuesReason()) {
    if (reason == Reason::ShuttingDown) continue;  // it has words and a pace of its own
    if (reason >= Reason::NowWatching) continue;   // no refusal
    SCOPED_TRACE(wire::EnumNameReason(reason));
    RefusedClient refused;
    ASSERT_TRUE(refused.harness.all_play());
    refused.harness.restart_server();
    if (std::ranges::count(passing, reason) > 0) {
      refused.expect_to_wait_out(reason, SessionState::Reconnecting);
    } else {
      refused.expect_to_end_with(reason);
    }
  }
}

TEST(Refusals, AreNoLongerShownOnceTheServerFallsSilent) {
  RefusedClient refused;
  ASSERT_TRUE(refused.harness.all_play());
  refused.reason = Reason::Overloaded;
  refused.harness.run(ticks_per_second);
  refused.harness.network.vanish(refused.harness.address);
  refused.harness.run(8 * ticks_per_second);
  EXPECT_EQ(refused.client->status().message, "the server does not answer");
}

TEST(Refusals, TheHostLeavingEndsTheSessionForGood) {
  RefusedClient refused;
  ASSERT_TRUE(refused.harness.all_play());
  refused.expect_to_end_with(Reason::HostLeft);
  EXPECT_EQ(refused.client->status().failure, SessionFailure::HostLeft);
  EXPECT_EQ(refused.hellos, 1);
}

// Set only while the client updates, so that the server's copy of the rule does not throw.
void (*predicted_fault)() = nullptr;

void run_predicted_fault(Context /*world*/) {
  if (predicted_fault != nullptr) predicted_fault();
}

SessionStatus status_after_predicting(void (*fault)()) {
  GameDefinition definition = tomb::game().definition();
  definition.systems.emplace_back(run_predicted_fault);
  const Game game(definition);
  Harness harness({.rotation = {round_on(hall_level("  S  "), {}, &game)}, .endless = true});
  const Client& client = harness.join({}, &game);
  EXPECT_TRUE(harness.all_play());
  harness.tick_server = [&](Time now) {
    predicted_fault = nullptr;
    harness.server->tick(now);
    predicted_fault = fault;
  };
  harness.run(5);
  predicted_fault = nullptr;
  EXPECT_FALSE(client->has_world());
  return client->status();
}

TEST(PredictedRules, WhateverOneThrowsEndsTheSessionWithItsMessage) {
  const std::vector<std::pair<void (*)(), const char*>> faults{
      {[] { throw std::logic_error("no ladder"); }, "no ladder"},
      {[] { throw std::runtime_error("no rope"); }, "no rope"},
      {[] { throw InputError("no torch"); }, "no torch"},
      {[] { throw 7; }, "not a std::exception"}};
  for (const auto& [fault, words] : faults) {
    const SessionStatus status = status_after_predicting(fault);
    EXPECT_EQ(status.failure, SessionFailure::RuleFailed);
    EXPECT_THAT(status.message, testing::EndsWith(words));
    EXPECT_THAT(status.message, testing::StartsWith("a rule failed in predicting tick "));
  }
}

}  // namespace
}  // namespace mastaba::test
