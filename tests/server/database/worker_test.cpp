// The database's thread: order, retries, and what it says when it fails.

#include <future>

#include "server/access/token_ledger.hpp"
#include "server/database/facts.hpp"
#include "server/database/sqlite/generations.hpp"
#include "tests/server/database/test_database.hpp"

namespace mastaba::test {
namespace {

using Lane = Database::Lane;

class Worker : public DatabaseTest {
 protected:
  void append(Lane lane, const std::string& letter) {
    EXPECT_TRUE(database->write(lane, [letter](Connection& connection) {
      write_fact(connection, "word", read_fact(connection, "word") + letter);
    }));
  }
  std::string word() { return value("SELECT value FROM facts WHERE name = 'word'").text(); }
};

TEST_F(Worker, WritesWaitOutALockAndAreThenStoredOnceAndInOrder) {
  open();
  SqliteConnection other(generation_file(files, 1));
  other.run("BEGIN IMMEDIATE");
  for (const char* letter : {"a", "b", "c"}) append(Lane::Matches, letter);
  database->await_try();
  EXPECT_TRUE(database->is_behind(Lane::Matches));
  EXPECT_FALSE(database->is_healthy());
  EXPECT_EQ(word(), "");
  other.run("COMMIT");
  ASSERT_TRUE(log.comes_to_say("results and profiles are stored again"));
  EXPECT_EQ(word(), "abc");
  EXPECT_TRUE(database->is_healthy());
}

TEST_F(Worker, AJobAtFaultIsLeftOutWholeAndTheOthersAreStored) {
  open();
  append(Lane::Logs, "a");
  database->write(Lane::Logs, [](Connection& connection) {
    write_fact(connection, "word", "spoilt");
    connection.run("INSERT INTO facts (name, value) VALUES ('word', 'twice')");
  });
  append(Lane::Logs, "b");
  EXPECT_EQ(word(), "ab");
  EXPECT_EQ(database->stats().lost_writes, 1U);
  EXPECT_THAT(log.text(), HasSubstr("is lost: UNIQUE constraint failed"));
}

TEST_F(Worker, ADamagedTableHoldsUpOnlyItsOwnLane) {
  open();
  value("DROP TABLE chat");
  database->write(Lane::Logs, [](Connection& connection) { connection.run("DELETE FROM chat"); });
  append(Lane::Sanctions, "a");
  EXPECT_EQ(word(), "a");
  EXPECT_TRUE(database->is_behind(Lane::Logs));
  database.reset();
  EXPECT_THAT(log.text(), HasSubstr("has not taken the latest visits, chat and admin actions"));
}

TEST_F(Worker, NobodyWhoWritesWaitsForAJobThatHangsAndAFullLaneRefuses) {
  open();
  std::promise<void> release;
  database->write(Lane::Matches,
                  [hangs = release.get_future().share()](Connection& /*unused*/) { hangs.wait(); });
  std::size_t taken = 1;
  while (database->write(Lane::Matches, [](Connection& /*unused*/) {}) &&
         taken <= Database::max_writes_in_lane)
    ++taken;
  EXPECT_EQ(taken, Database::max_writes_in_lane);
  append(Lane::Sanctions, "a");
  release.set_value();
  EXPECT_EQ(word(), "a");
}

TEST_F(Worker, ParametersGoByTheirNumberAndTextStaysText) {
  const std::string name = "'); DROP TABLE facts; -- <b>";
  const SqlRows rows = open().call([&](Connection& connection) {
    return connection.run("SELECT $2, $1, $2", {name, 1.5});
  });
  EXPECT_EQ(rows.at(0).at(0).real(), 1.5);
  EXPECT_EQ(rows.at(0).at(1).text(), name);
}

ConnectToken token_numbered(int number, std::int64_t expires_unix_s = 100) {
  return {.expires_unix_s = expires_unix_s, .serial = {static_cast<std::uint8_t>(number)}};
}

TEST_F(Worker, TokensUsedOnAFullDiskHoldAtOnceAndAreStoredLater) {
  TokenLedger ledger(open(), folder / "used-tokens", log.log());
  bool warned = false;
  TokenLedger::Use by_another{};
  {
    const FileSizeLimit full(150);
    for (int number = 0; number < 20; ++number) ledger.use(token_numbered(number), {1}, 0);
    warned = log.comes_to_say("used tokens are kept");
    by_another = ledger.use(token_numbered(19), {2}, 0);
  }
  EXPECT_TRUE(warned);
  EXPECT_EQ(by_another, TokenLedger::Use::ByAnother);
  ASSERT_TRUE(log.comes_to_say("stored again"));
  TokenLedger next(open(), folder / "used-tokens", log.log());
  for (int number = 0; number < 20; ++number)
    EXPECT_EQ(next.use(token_numbered(number), {1}, 0), TokenLedger::Use::Again);
}

TEST_F(Worker, TokensThatExpiredLongAgoAreDropped) {
  TokenLedger ledger(open(), folder / "used-tokens", log.log());
  for (int day = 0; day < 20; ++day) {
    const std::int64_t now_unix_s = 2 * TokenLedger::kept_after_expiry_s * day;
    ASSERT_EQ(ledger.use(token_numbered(day, now_unix_s), {}, now_unix_s), TokenLedger::Use::First);
  }
  EXPECT_EQ(value("SELECT count(*) FROM used_tokens").number(), 1);
}

TEST_F(Worker, TheFileOfUsedTokensIsImportedButForALineThatWasCutShort) {
  const std::string serial = "07" + std::string(2 * sizeof(ConnectToken::Serial) - 2, '0');
  write_file_atomically(folder / "used-tokens", "\n100 08\n100 " + serial + " " + key_text({1}) + "\r\n");
  TokenLedger ledger(open(), folder / "used-tokens", log.log());
  EXPECT_EQ(ledger.use(token_numbered(7), {2}, 0), TokenLedger::Use::ByAnother);
  EXPECT_EQ(ledger.use(token_numbered(7), {1}, 0), TokenLedger::Use::Again);
  EXPECT_TRUE(std::filesystem::exists(folder / "imported" / "used-tokens"));
}

}  // namespace
}  // namespace mastaba::test
