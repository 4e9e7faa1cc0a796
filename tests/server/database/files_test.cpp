// The database's files: copies, backups, and folders that are not as the server left them.

#include <fstream>

#include "server/database/facts.hpp"
#include "server/database/sqlite/generations.hpp"
#include "sim/input_error.hpp"
#include "tests/server/database/test_database.hpp"
#include "tests/support/seed.hpp"

namespace mastaba::test {
namespace {

namespace fs = std::filesystem;

class DatabaseFiles : public DatabaseTest {
 protected:
  // Each transaction adds a row and counts it, so a mixture of two moments shows.
  void add_row() {
    database->call([](Connection& connection) {
      const std::int64_t rows = connection.value("SELECT count(*) FROM profiles").number();
      connection.run("INSERT INTO profiles VALUES ($1, $2, 0)",
                     {std::to_string(rows * 7919 % 10007), std::string(3000, 'x')});
      write_fact(connection, "rows", std::to_string(rows + 1));
    });
  }
  // Fails the test unless the database is whole.
  std::int64_t rows_in(const fs::path& copy) {
    SqliteBackend restored(copy, reserve, log.log());
    Connection& connection = restored.connection();
    EXPECT_EQ(connection.value("PRAGMA integrity_check").text(), "ok");
    const std::int64_t rows = connection.value("SELECT count(*) FROM profiles").number();
    EXPECT_EQ(read_fact(connection, "rows"), std::to_string(rows));
    return rows;
  }
  void expect_refusal(const std::string& words) {
    EXPECT_THAT([&] { open(); }, ThrowsMessage<InputError>(HasSubstr(words)));
  }
};

// It is taken piece by piece, in any order of the files, with commits between the pieces.
TEST_F(DatabaseFiles, ASlowCopyOfTheFolderRestoresWithAllThatWasStoredBeforeIt) {
  Random random{seed()};
  open({.max_log_bytes = 100'000, .former_generation_kept = std::chrono::seconds{1}});
  std::int64_t rows = 0;
  const auto add_rows = [&](int count) {
    for (; count > 0; --count, ++rows) add_row();
  };
  add_rows(30);
  for (int round = 0; round < 6 || find_generation(folder / "copy") < 2; ++round) {
    const std::int64_t rows_before = rows;
    fs::remove_all(folder / "copy");
    fs::create_directory(folder / "copy");
    std::vector<std::pair<fs::path, std::ifstream>> sources;
    for (const auto& file : fs::directory_iterator(files))
      sources.emplace_back(file.path(), std::ifstream(file.path(), std::ios::binary));
    if (random.between(0, 1) == 1) std::ranges::reverse(sources);
    for (auto& [path, in] : sources) {
      if (!in.is_open()) continue;
      std::ofstream out(folder / "copy" / path.filename(), std::ios::binary);
      for (std::string piece(200'000, '\0'); in; add_rows(random.between(0, 2))) {
        in.read(piece.data(), std::ssize(piece));
        out.write(piece.data(), in.gcount());
      }
    }
    ASSERT_GE(rows_in(folder / "copy"), rows_before) << round;
  }
}

TEST_F(DatabaseFiles, APurgeTakesNoFileFromACopyThatMayBeUnderWay) {
  open().purge();
  for (int step = 0; step < 5; ++step) add_row();
  EXPECT_TRUE(fs::exists(log_of_database(generation_file(files, 1))));
}

TEST_F(DatabaseFiles, TheFileIsNeverRewrittenWhileTheServerRuns) {
  open();
  const FileStatus before = file_status(generation_file(files, 1));
  database->call(
      [](Connection& connection) { write_fact(connection, "large", std::string(5'000'000, 'x')); });
  add_row();
  EXPECT_TRUE(file_status(generation_file(files, 1)) == before);
  database.reset();
  EXPECT_EQ(fs::file_size(log_of_database(generation_file(files, 1))), 0U);
  EXPECT_EQ(fs::status(files).permissions(), fs::perms::owner_all);
}

TEST_F(DatabaseFiles, ABackupAloneInTheFolderIsRestoredAndBesideAnotherIsRefused) {
  open();
  add_row();
  fs::rename(database->write_backup(), folder / "Sunday night.db");
  add_row();
  database.reset();
  fs::copy(folder / "Sunday night.db", files);
  expect_refusal("is not the only database in its folder");
  fs::remove(generation_file(files, 1));
  EXPECT_EQ(rows_in(files), 1);
}

TEST_F(DatabaseFiles, ADatabaseThatIsRemovedWhileInUseIsWrittenAnew) {
  open();
  add_row();
  fs::remove_all(files);
  add_row();
  ASSERT_TRUE(comes_true([&] { return fs::exists(generation_file(files, 2)); }));
  database.reset();
  EXPECT_THAT(log.text(), HasSubstr("has been removed or replaced"));
  EXPECT_EQ(rows_in(files), 2);
}

TEST_F(DatabaseFiles, OnAFullDiskANewOneBeginsInMemoryAndReachesTheDiskLater) {
  bool was_healthy = true;
  {
    const FileSizeLimit full(1000);
    open();
    add_row();
    was_healthy = database->is_healthy();
  }
  EXPECT_FALSE(was_healthy);
  ASSERT_TRUE(log.comes_to_say("on the disk again"));
  database.reset();
  EXPECT_EQ(rows_in(files), 1);
}

TEST_F(DatabaseFiles, OneThatCannotBeUsedIsRefusedAndLeftAsItIs) {
  open();
  value("INSERT INTO migrations VALUES (99, 0)");
  database.reset();
  expect_refusal("schema 99, from a later release");
  const fs::path file = generation_file(files, 1);
  for (const std::string& content : {std::string(5000, 'x'), std::string()}) {
    write_file_atomically(file, content);
    expect_refusal("restore a backup");
    EXPECT_EQ(read_file(file, 1 << 20), content);
  }
  fs::remove(file);
  write_file_atomically(log_of_database(file), "commits");
  expect_refusal("is missing");
}

TEST_F(DatabaseFiles, AServerStartsWhileAnotherProgramWrites) {
  open();
  add_row();
  database.reset();
  SqliteConnection other(generation_file(files, 1));
  other.run("BEGIN IMMEDIATE");
  open();
  EXPECT_EQ(value("SELECT count(*) FROM profiles").number(), 1);
}

}  // namespace
}  // namespace mastaba::test
