#include <gtest/gtest.h>

#include "net/secure/key_files.hpp"
#include "net/secure/token.hpp"
#include "platform/files.hpp"
#include "sim/input_error.hpp"
#include "tests/support/temp_folder.hpp"

namespace mastaba {
namespace {

class KeyFiles : public testing::Test {
 protected:
  const test::TempFolder folder;
  const std::filesystem::path path = folder / "server.key";
};

TEST_F(KeyFiles, AKeyIsMadeOnceForItsOwnerAlone) {
  using std::filesystem::perms;
  const Key made = read_or_make_key_file(path);
  EXPECT_EQ(read_or_make_key_file(path), made);
  EXPECT_NE(read_or_make_key_file(folder / "other.key"), made);
  EXPECT_EQ(std::filesystem::status(path).permissions(), perms::owner_read | perms::owner_write);
  write_file_if_missing(path, "late", FileAccess::Default);
  EXPECT_EQ(read_key_file(path), made);
}

TEST_F(KeyFiles, AKeyReadsTheSameHoweverItWasSaved) {
  write_file_atomically(path, "\xEF\xBB\xBF AB" + std::string(62, '0') + " \r\n");
  EXPECT_EQ(read_key_file(path), Key{0xAB});
}

TEST_F(KeyFiles, ADamagedFileIsReportedAndKept) {
  for (const std::string& text :
       {std::string(), std::string(62, 'a'), std::string(66, 'a'), std::string(64, 'g')}) {
    write_file_atomically(path, text);
    EXPECT_THROW(read_or_make_key_file(path), InputError);
    EXPECT_EQ(read_file(path, 100), text);
  }
}

TEST_F(KeyFiles, AServersKeyIsPinnedOnFirstUse) {
  EXPECT_EQ(pin_first_key(folder.path(), "tomb.example:1", {1}), Key{1});
  EXPECT_EQ(pin_first_key(folder.path(), "tomb.example:2", {2}), Key{2});
  EXPECT_EQ(pin_first_key(folder.path(), "Tomb.Example:1", {2}), Key{1});
  const std::string objection = warning_of_changed_key(folder.path(), "Tomb.Example:1", {2});
  EXPECT_NE(objection.find("has changed"), std::string::npos);
  EXPECT_NE(objection.find((folder / "tomb.example_1.pub").string()), std::string::npos);
  pin_first_key(folder.path(), "../x", {1});
  EXPECT_TRUE(std::filesystem::exists(folder / "..%2fx.pub"));
}

TEST(PlayerKeys, DifferForEachSecretServerAndName) {
  const auto id = [](const Key& secret, const Key& server, std::string_view name) {
    return player_id_of(derive_player_signer(secret, server, name).public_key());
  };
  const PlayerId ada = id({1}, {2}, "Ada");
  EXPECT_EQ(id({1}, {2}, "Ada"), ada);
  EXPECT_NE(id({3}, {2}, "Ada"), ada);
  EXPECT_NE(id({1}, {3}, "Ada"), ada);
  EXPECT_NE(id({1}, {2}, "Ben"), ada);
  EXPECT_EQ(parse_player_id(player_id_text(ada)), ada);
}

TEST(Token, ReadsBackOnlyWholeAndFromItsSigner) {
  const Signer matchmaker(Key{4});
  const ConnectToken token{
      .expires_unix_s = 1'900'000'000, .player = {5, 6}, .server_key = {7}, .serial = {8}, .room = "main"};
  const std::string text = sign_token(token, matchmaker);
  EXPECT_EQ(verify_token(text, matchmaker.public_key()), token);
  EXPECT_EQ(verify_token(text + "==\r\n", matchmaker.public_key()), token);
  EXPECT_EQ(peek_token(text), token);
  EXPECT_FALSE(verify_token(text, Signer(Key{5}).public_key()));
  for (std::size_t i = 0; i < text.size(); ++i) {
    std::string changed = text;
    changed[i] = changed[i] == 'A' ? 'B' : 'A';
    EXPECT_FALSE(verify_token(changed, matchmaker.public_key())) << i;
    EXPECT_FALSE(verify_token(text.substr(0, i), matchmaker.public_key())) << i;
  }
  EXPECT_THROW(sign_token({.player = {0, 1}, .room = "main"}, matchmaker), InputError);
  EXPECT_THROW(sign_token({.player = {1, 1}, .room = std::string(65, 'r')}, matchmaker), InputError);
}

}  // namespace
}  // namespace mastaba
