#include <sys/resource.h>

#include "server/access/token_ledger.hpp"
#include "tests/server/storage/recorded_match.hpp"

namespace mastaba::test {
namespace {

// While it lives, no file of this process can grow past that size.
class FileSizeLimit {
 public:
  explicit FileSizeLimit(rlim_t bytes) {
    ::getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit limited{bytes, before_.rlim_max};
    ::setrlimit(RLIMIT_FSIZE, &limited);
  }
  ~FileSizeLimit() { ::setrlimit(RLIMIT_FSIZE, &before_); }

 private:
  rlimit before_{};
};

TEST(Ledgers, TokensUsedOnAFullDiskHoldAtOnceAndAreStoredLater) {
  constexpr std::uint8_t tokens = 20;
  const auto token = [](std::uint8_t number) {
    return ConnectToken{.expires_unix_s = 100, .serial = {number}};
  };
  const TempFolder folder;
  SharedLog log;
  TokenLedger ledger(folder / "ledger", log.log());
  bool warned = false;
  TokenLedger::Use by_another{};
  {
    const FileSizeLimit full(150);  // in the middle of the second line
    for (std::uint8_t number = 0; number < tokens; ++number) ledger.use(token(number), {1}, 0);
    warned = log.comes_to_say("kept only in memory");
    by_another = ledger.use(token(tokens - 1), {2}, 0);
  }
  EXPECT_TRUE(warned);
  EXPECT_EQ(by_another, TokenLedger::Use::ByAnother);
  ASSERT_TRUE(log.comes_to_say("stored again"));

  TokenLedger after_a_kill(folder / "ledger", log.log());
  for (std::uint8_t number = 0; number < tokens; ++number)
    EXPECT_EQ(after_a_kill.use(token(number), {1}, 0), TokenLedger::Use::Again);
}

}  // namespace
}  // namespace mastaba::test
