#include <gmock/gmock.h>

#include "server/database/database.hpp"
#include "server/database/sqlite/sqlite_backend.hpp"
#include "sim/players.hpp"
#include "tests/support/harness/harness.hpp"
#include "tests/support/temp_folder.hpp"
#include "tomb/rules/tomb.hpp"

namespace mastaba::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

// "plays", or why not.
std::string fate_of(Harness& harness, SessionOptions options) {
  const Client& client = harness.join(std::move(options));
  EXPECT_TRUE(
      harness.run_until([&] { return client.playing() || client->status().state == SessionState::Failed; }));
  return client.playing() ? "plays" : client->status().message;
}

TEST(Password, OnlyTheRightOneAdmitsHoweverItsAccentsAreTyped) {
  Harness harness(endless_room(tomb_level()), {}, {.password = "s\xC3\xA9same"});
  EXPECT_EQ(fate_of(harness, {}), "the server asks for a password");
  EXPECT_EQ(fate_of(harness, {.spectate = true}), "the server asks for a password");
  EXPECT_EQ(fate_of(harness, {.password = "sesame"}), "the password is wrong");
  EXPECT_EQ(fate_of(harness, {.password = "s\xC3\xA9same"}), "plays");
  EXPECT_EQ(fate_of(harness, {.password = "se\xCC\x81same"}), "plays");
  EXPECT_EQ(harness.room().seats(), 2U);
}

TEST(Password, GuessingIsSlowedForOneAddressAlone) {
  Admission admission(tomb::game(), {.password = "right"}, {});
  const auto verdict = [&](std::uint8_t host, const char* password, Tick now) {
    const auto refusal =
        admission.check_password({.password = password}, "right", Address::ipv4({127, 0, 0, host}, 1), now);
    return refusal ? refusal->text : "admitted";
  };
  for (int guess = 0; guess < 5; ++guess) EXPECT_EQ(verdict(1, "wrong", 0), "the password is wrong");
  EXPECT_THAT(verdict(1, "right", 0), HasSubstr("too many"));
  EXPECT_EQ(verdict(2, "right", 0), "admitted");
  EXPECT_EQ(verdict(1, "right", ticks_per_second), "admitted");
}

TEST(ServerKey, AClientRefusesAnotherThanItExpects) {
  Harness harness(endless_room(tomb_level()));
  const Key key = ExchangeKeys::from_secret(harness.access.secret).public_key;
  EXPECT_EQ(fate_of(harness, {.objection = objection_unless(key)}), "plays");
  EXPECT_THAT(fate_of(harness, {.objection = objection_unless({})}),
              HasSubstr("the server's key is " + key_text(key)));
  EXPECT_EQ(harness.room().seats(), 1U);
}

void fail_on_log(LogLevel /*level*/, std::string_view line) { ADD_FAILURE() << line; }

class Tokens : public testing::Test {
 protected:
  ConnectToken fresh() {
    ++made;
    return {.expires_unix_s = now_unix_s + 60,
            .player = {9, made},
            .server_key = ExchangeKeys::from_secret(harness.access.secret).public_key,
            .serial = {made},
            .room = "main"};
  }
  std::string fate_with(const ConnectToken& token, std::string name = "") {
    return fate_of(harness,
                   {.name = std::move(name), .room = "ignored", .token = sign_token(token, matchmaker)});
  }
  void restart_with_ledger() {
    harness.clients.clear();
    harness.server.reset();
    harness.access.used_tokens.reset();
    database.reset();
    database.emplace(std::make_unique<SqliteBackend>(folder / "database", reserve, fail_on_log), fail_on_log);
    harness.access.used_tokens =
        std::make_shared<TokenLedger>(*database, folder / "used-tokens", fail_on_log);
    harness.restart_server();
  }

  const TempFolder folder;
  const DiskReserve reserve{folder / "reserve"};
  std::optional<Database> database;
  std::int64_t now_unix_s = 1'800'000'000;
  std::uint8_t made = 0;
  Signer matchmaker{Key{3}};
  Harness harness{
      endless_room(tomb_level()),
      {.delay = 10ms},
      {.secret = {2}, .matchmaker = matchmaker.public_key(), .unix_time_s = [this] { return now_unix_s; }}};
};

TEST_F(Tokens, OneDecidesThePlayerAndTheRoomAndServesOneClient) {
  const ConnectToken token = fresh();
  EXPECT_EQ(fate_with(token, "Ada"), "plays");
  const EntityId hero = find_player(harness.world(), token.player);
  EXPECT_EQ(harness.clients[0]->self(), hero);
  EXPECT_EQ(fate_with(token, "Ben"), "the token has been used already");
  EXPECT_EQ(fate_with(token, "Ada"), "plays");
  EXPECT_EQ(harness.clients.back()->self(), hero);
}

TEST_F(Tokens, EachRefusalNamesItsCause) {
  EXPECT_EQ(fate_of(harness, {}), "the server admits only players with a token");
  EXPECT_THAT(fate_of(harness, {.token = sign_token(fresh(), Signer(Key{4}))}), HasSubstr("not signed by"));
  ConnectToken late = fresh();
  late.expires_unix_s = now_unix_s - 1;
  EXPECT_THAT(fate_with(late), HasSubstr("expired"));
  ConnectToken lost = fresh();
  lost.room = "attic";
  EXPECT_THAT(fate_with(lost), HasSubstr("no room named \"attic\""));
  ConnectToken foreign = fresh();
  foreign.server_key = {1};
  EXPECT_THAT(fate_with(foreign), HasSubstr("posing as the server"));
  EXPECT_THROW(identity_of({.token = "cut"}), InputError);
  EXPECT_EQ(harness.room().seats(), 0U);

  // A client that does not check the key itself gets no further.
  Admission admission(harness.world().game(), harness.access, fresh().server_key);
  MessageWriter writer;
  const auto hello = wire::CreateHelloDirect(writer.builder(), protocol_version, "tomb", 1, "main", "Ada",
                                             false, "", sign_token(foreign, matchmaker).c_str());
  EXPECT_EQ(std::get<Refusal>(admission.read_hello({}, writer.finish(wire::Type::Hello, hello))).text,
            "the token is for another server");
}

TEST_F(Tokens, AStepOfTheWallClockDropsNobody) {
  ASSERT_EQ(fate_with(fresh(), "Ada"), "plays");
  for (const std::int64_t step_s : {86'400, -2 * 86'400}) {
    now_unix_s += step_s;
    EXPECT_FALSE(harness.run_until([&] { return !harness.clients[0].playing(); }, 3));
  }
}

TEST_F(Tokens, AnExpiredOneResumesButDoesNotJoinAgain) {
  const ConnectToken token = fresh();
  ASSERT_EQ(fate_with(token, "Ada"), "plays");
  now_unix_s += 3600;
  EXPECT_EQ(fate_with(token, "Ada"), "plays");
  harness.clients.back()->leave();
  harness.run(30);
  EXPECT_THAT(fate_with(token, "Ada"), HasSubstr("expired"));
}

TEST_F(Tokens, AUsedOneStaysUsedAfterARestart) {
  const std::array tokens{fresh(), fresh()};
  for (const ConnectToken& token : tokens) {
    restart_with_ledger();
    ASSERT_EQ(fate_with(token, "Ada"), "plays");
  }
  restart_with_ledger();
  for (const ConnectToken& token : tokens)
    EXPECT_EQ(fate_with(token, "Ben"), "the token has been used already");
  EXPECT_EQ(fate_with(tokens[0], "Ada"), "plays");
}

TEST(UsedTokens, AFullLedgerTakesNoMoreUntilSomeHaveLongExpired) {
  TokenLedger ledger;
  const auto use = [&](std::size_t number, std::int64_t now_unix_s) {
    ConnectToken token;
    std::memcpy(token.serial.data(), &number, sizeof number);
    return ledger.use(token, {}, now_unix_s);
  };
  for (std::size_t number = 0; number < TokenLedger::max_entries; ++number) use(number, 0);
  EXPECT_EQ(use(TokenLedger::max_entries, TokenLedger::kept_after_expiry_s), TokenLedger::Use::NoRoom);
  EXPECT_EQ(use(0, TokenLedger::kept_after_expiry_s), TokenLedger::Use::Again);
  EXPECT_EQ(use(TokenLedger::max_entries, TokenLedger::kept_after_expiry_s + 1), TokenLedger::Use::First);
}

}  // namespace
}  // namespace mastaba::test
