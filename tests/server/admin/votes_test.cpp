// What players can do by themselves on a dedicated server.

#include "server/host/group/ballots.hpp"
#include "tests/server/admin/grouped.hpp"
#include "tests/support/property.hpp"
#include "tomb/rules/match/raid.hpp"

namespace mastaba::test {
namespace {

class Votes : public Grouped {
 protected:
  Votes() {
    restart_with("map = ['crypt', 'arena']\nfresh = true\n");
    toml = "map = ['crypt', 'arena']\n";
  }
};

TEST_F(Votes, AWasterOfLivesIsVotedOutAndTheRaidRestartedByThePlayersAlone) {
  const Client& ada = enter("Ada");
  const Client& bob = enter("Bob");
  const Client& mal = enter("Mal");
  const auto lives = [&] { return harness.world().get<tomb::match::Raid>(match_entity).lives; };
  const int all_lives = lives();
  room().edit([](WorldState& world, std::vector<WorldEvent>& /*events*/) {
    world.get<tomb::match::Raid>(match_entity).lives = 1;
  });

  EXPECT_THAT(give(ada, {CallKick, entry_of(ada, "Mal").tag}), HasSubstr("Ada calls a vote: Kick Mal?"));
  const RoomStatus::Vote seen = mal->room().vote.value();
  EXPECT_EQ(std::tuple(seen.question, seen.yes, seen.no, seen.needed, seen.may_answer),
            std::tuple("Kick Mal?", 1, 1, 2, false));
  EXPECT_THAT(type(bob, "/YES"), HasSubstr("Passed, 2 to 1"));
  EXPECT_THAT(mal->status().message, HasSubstr("voted to remove you"));
  harness.second_windows = {{"Angel", "Mal"}};
  EXPECT_THAT(enter("Angel")->status().message, HasSubstr("removed from this room"));

  wait_s(10);
  type(bob, "/vote restart");
  give(ada, {VoteYes});
  EXPECT_EQ(std::pair(map(), lives()), std::pair(std::string("crypt"), all_lives));
}

TEST_F(Votes, OneOutlastsACrashAndHasACooldownThatANewConnectionDoesNotEnd) {
  const Client& ada = enter("Ada");
  const Client& bob = enter("Bob");
  give(ada, {CallNextMap});
  EXPECT_THAT(give(bob, {CallRestart}), HasSubstr("under way"));
  crash();
  ASSERT_TRUE(bob->room().vote.value().may_answer);
  give(bob, {VoteYes});
  EXPECT_EQ(map(), "arena");
  EXPECT_THAT(give(bob, {CallRestart}), HasSubstr("You can call a vote in 10 s"));
  wait_s(10);
  ada->leave();
  EXPECT_THAT(give(enter("Ada"), {CallRestart}), testing::ContainsRegex("in 7. s"));
  give(bob, {CallRestart});
  wait_s(30);
  EXPECT_THAT(notices_of(bob), HasSubstr("Failed, 1 to 0"));
}

TEST_F(Votes, ManyWindowsOrManyKeysOfOnePersonCarryNothing) {
  const Client& ada = enter("Ada");
  harness.shared_ip = harness.network.new_address();
  harness.second_windows = {{"Mal 2", "Mal"}, {"Mal 3", "Mal"}};
  const Client& mal = enter("Mal");
  const Client& window = enter("Mal 2");
  enter("Mal 3");
  EXPECT_THAT(type(mal, "/vote kick Ada"), HasSubstr("Too few"));
  const std::vector<const Client*> puppets{&enter("Sock"), &enter("Puppet")};
  EXPECT_THAT(type(mal, "/vote kick Ada"), HasSubstr("Too few"));
  give(mal, {CallNextMap});
  EXPECT_THAT(give(window, {VoteYes}), HasSubstr("counted already"));
  for (const Client* puppet : puppets) give(*puppet, {VoteYes});
  EXPECT_THAT(give(enter("Late"), {VoteYes}), HasSubstr("were playing when it was called"));
  EXPECT_THAT(give(ada, {VoteNo}), HasSubstr("Failed, 3 to 1"));
  EXPECT_EQ(map(), "crypt");
}

TEST_F(Votes, APauseEndsByAVoteOrByItself) {
  const Client& ada = enter("Ada");
  arrive({.name = "A program, which has no vote"});
  give(ada, {CallPause});
  EXPECT_TRUE(is_held() && ada->room().paused_until > 0);
  wait_s(10);
  EXPECT_THAT(give(ada, {CallPause}), HasSubstr("End the pause? Passed"));
  EXPECT_FALSE(is_held());
  room().change_group([&](GroupNote& group) { group.paused_until = harness.world().tick() + 30; });
  harness.run(10);
  EXPECT_TRUE(is_held());
  wait_s(1);
  EXPECT_FALSE(is_held() || ada->room().paused_until != 0);
}

TEST_F(Votes, SpectatorsHaveNoneAndAnOperatorCanTurnThemOff) {
  const Client& ada = enter("Ada");
  EXPECT_THAT(give(enter("Eve", {.spectate = true}), {CallNextMap}), HasSubstr("Only players"));
  act("PATCH", "/api/rooms/main", R"({"votes":false})");
  EXPECT_THAT(give(ada, {CallNextMap}), HasSubstr("no votes"));
  EXPECT_FALSE(ada->room().has_votes);
}

TEST_F(Votes, NoStrangerEndsAMatchThatOthersWantToFindAgain) {
  const Client& ada = enter("Ada");
  ASSERT_TRUE(harness.run_until([&] { return phase_of(harness.world()) == "Playing"; }));
  save_as("ours");
  act("POST", "/api/rooms/main/pause", R"({"paused":true})");
  EXPECT_THAT(give(ada, {CallRestart}), HasSubstr("that is paused"));
  ada->leave();
  const Client& stranger = enter("Mal");
  act("POST", "/api/rooms/main/load", R"({"name":"ours"})");
  wait_s(4);
  give(stranger, {CallRestart});
  EXPECT_EQ(stranger->room().vote.value().needed, 2);
  restart_with("endless = true\nfresh = true");
  EXPECT_THAT(give(enter("Eve"), {CallNextMap}), HasSubstr("endless"));
}

TEST(Ballots, NoNumberOfAccountsAtOneAddressBlocksTwoOthers) {
  Ballot ballot{.voters = {{{1, 1}, {1, Ballot::Answer::Yes}}, {{1, 2}, {2, Ballot::Answer::Yes}}}};
  for (std::uint64_t puppet = 0; puppet < 9; ++puppet) ballot.voters[{2, puppet}] = {0, Ballot::Answer::No};
  EXPECT_TRUE(tally_of(ballot).has_passed);
}

TEST(Ballots, NoNumberOfAccountsAtOneAddressOutvotesAnotherAddress) {
  check_property(
      [] {
        Ballot ballot;
        std::uint64_t account = 0;
        const auto add = [&](int network, Ballot::Answer answer) {
          ++account;
          ballot.voters[{1, account}] = {static_cast<std::uint16_t>(network), answer};
        };
        for (int puppets = any_from(1, 60); puppets > 0; --puppets) add(0, Ballot::Answer::Yes);
        RC_ASSERT(tally_of(ballot).has_passed);
        for (int others = any_from(1, 9); others > 0; --others)
          add(any_from(1, 4), any_from(0, 1) == 0 ? Ballot::Answer::None : Ballot::Answer::No);
        const Tally tally = tally_of(ballot);
        RC_ASSERT(!tally.has_passed && tally.needed > tally.yes);
      },
      200);
}

}  // namespace
}  // namespace mastaba::test
